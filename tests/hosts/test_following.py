"""Which changes reach the hosts and the Inkscape extension, and which must not."""

import json
import os
import shutil
import zipfile
import zlib
from pathlib import Path

import pytest

from fontmaker import make_font
from fonttag import Library
from fonttag.catalog.catalog import Catalog
from fonttag.library.builtin import shipped_model
from fonttag_inkscape.installing import extension_folder
from hostfiles import Gimp, Inkscape


@pytest.fixture(scope="module")
def other_model(tmp_path_factory):
    """The shipped network, under a card that says it is another."""
    path = tmp_path_factory.mktemp("models") / "mine.pt"
    with zipfile.ZipFile(shipped_model("tags")) as shipped, zipfile.ZipFile(path, "w") as mine:
        for name in shipped.namelist():
            content = shipped.read(name)
            if name.endswith("card.json"):
                content = content.replace(b'"sans"', b'"sans-mine"')
            mine.writestr(name, content)
    return path


def written(home):
    """Every file of the hosts, the records and the extension."""
    files = [*home.glob(".config/**/*"), *home.glob("fonttag/sync/**/*")]
    return {file: file.read_bytes() for file in files if file.is_file()}


def copied_catalog(home):
    return Catalog.load(extension_folder(home / ".config/inkscape") / "catalog.bin")


def connect(cli, *options):
    assert cli("sync", "inkscape", *options).status == 0
    assert cli("inkscape", "install", *options).status == 0


def test_a_model_named_for_another_job_reaches_nothing(cli, home, other_model):
    connect(cli)
    before = written(home)
    for job in ["suggest", "wedding"], ["scan"], ["sync", "--dry-run"]:
        assert cli(*job, "--model", other_model).status == 0
    assert written(home) == before


def test_what_was_synced_with_a_model_follows_that_model_alone(cli, home, fonts, other_model):
    connect(cli, "--model", other_model)
    before = written(home)
    cli("label", "Gamma", "--add", "wedding")
    assert written(home) == before
    (fonts / "alpha.ttf").unlink()
    cli("scan", "--model", other_model)
    assert Inkscape(home).tagged("wedding") == ["Gamma"]
    assert copied_catalog(home).has("wedding").sum() == 1 + len(Library().show("Gamma"))
    assert "sans-mine" in copied_catalog(home).tags


def test_a_dry_run_that_has_to_tag_writes_nothing(cli, home, other_model, monkeypatch):
    connect(cli)
    before = written(home)
    monkeypatch.setattr(
        "fonttag.library.builtin.shipped_model", lambda job: other_model
    )  # an upgrade
    assert not Library().is_tagged
    assert cli("sync", "--dry-run").status == 0
    assert Library().is_tagged
    assert written(home) == before


def test_a_half_tagged_library_takes_no_tags_away(cli, home, other_model, monkeypatch):
    connect(cli)
    before = written(home)
    monkeypatch.setattr("fonttag.library.builtin.shipped_model", lambda job: other_model)
    cli("scan", home / "Downloads")
    assert written(home) == before
    cli("scan")
    assert "sans-mine" in copied_catalog(home).tags


@pytest.mark.parametrize("command", [["sync", "inkscape"], ["inkscape", "install"]], ids=" ".join)
def test_installed_fonts_join_a_library_of_folders(cli, home, command):
    make_font(home / "system/system.ttf", "System", width=777)
    settings = Path(os.environ["FONTCONFIG_FILE"])
    settings.write_text(settings.read_text().replace("<dir>", f"<dir>{home}/system</dir><dir>"))
    cli("sync", "inkscape", "--dry-run")
    cli("sync", "inkscape", "--remove")
    assert "System" not in Library().catalog(update=False).family_names
    cli(*command)
    assert "System" in Library().catalog(update=False).family_names


def test_a_record_of_library_1_still_tells_fonttags_tags_from_the_users(cli, home):
    host = Gimp(home)
    host.seed()
    for file in "alpha.ttf", "beta.ttf":
        host.add("wedding", file)
    name = f"gimp-{zlib.crc32(bytes(host.place)):08x}.json"
    (home / "fonttag/sync/marks").mkdir(parents=True)
    record = {"host": "gimp", "place": str(host.place), "missing": 0, "written": True}
    (home / "fonttag/sync" / name).write_text(json.dumps(record | {"revision": "0", "stamp": "0"}))
    marks = {"fonts": [host.font("alpha.ttf")], "tags": {"wedding": [0]}}
    (home / "fonttag/sync/marks" / name).write_text(json.dumps(marks))
    cli("label", "Alpha Regular", "--remove", "wedding")
    assert host.tagged("wedding") == [host.font("beta.ttf")]


def test_marks_in_the_form_of_library_1_outlast_a_sync_of_one_tag(cli, home):
    host = Gimp(home)
    host.seed()
    before = host.snapshot()
    [first] = cli("sync", "gimp", "--json").json
    [store] = home.glob("fonttag/sync/marks/*")
    fonts = [host.font("alpha.ttf"), host.font("beta.ttf")]
    tags = {tag: list(map(fonts.index, its)) for tag, its in first["added"].items()}
    store.with_suffix(".json").write_text(json.dumps({"fonts": fonts, "tags": tags}))
    store.unlink()
    assert "up to date" in cli("sync", "gimp").out
    assert cli("label", "Alpha Regular", "--add", "poster").err == ""
    assert host.tagged("poster") == fonts[:1]
    cli("sync", "gimp", "--remove")
    assert host.snapshot() == before


def test_a_second_library_spares_one_that_is_on_no_list(cli, home, monkeypatch):
    second = shutil.copytree(home / "fonttag", home / "second")
    cli("sync", "fontconfig")
    (home / ".config/fonttag-sync.json").unlink()
    monkeypatch.setenv("FONTTAG_HOME", str(second))
    cli("label", "Alpha Regular", "--reset", "wedding")
    assert [each["removed"] for each in cli("sync", "fontconfig", "--json").json] == [{}]
