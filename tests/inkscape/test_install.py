import json
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from fontmaker import make_font
from fonttag import Library
from fonttag.catalog.catalog import Catalog
from fonttag_inkscape import copying
from fonttag_inkscape.extension.snapshot import CATALOG, Origin
from fonttag_inkscape.installing import extension_folder
from fonttag_inkscape.profiles import candidates
from systems import INKSCAPE_PROFILE, LINUX

NATIVE, XDG = INKSCAPE_PROFILE, ".config/inkscape"
FLATPAK = ".var/app/org.inkscape.Inkscape/config/inkscape"


@pytest.fixture
def filled(studio, home):
    shutil.copytree(studio.library.home, home / "fonttag", ignore=shutil.ignore_patterns("ink*"))
    return Library()


def copied_catalog(home):
    return Catalog.load(extension_folder(home / NATIVE) / CATALOG)


@pytest.mark.parametrize(
    ("platform", "variables", "expected"),
    [
        ("linux", {}, [XDG, FLATPAK]),
        ("linux", {"XDG_CONFIG_HOME": "x"}, ["x/inkscape", XDG, FLATPAK]),
        ("linux", {"INKSCAPE_PROFILE_DIR": "mine"}, ["mine"]),
        ("darwin", {}, ["Library/Application Support/org.inkscape.Inkscape/config/inkscape"]),
        ("win32", {"APPDATA": "Roaming"}, ["Roaming/inkscape"]),
    ],
)
def test_profiles_of_each_system(home, monkeypatch, platform, variables, expected):
    for name, folder in variables.items():
        monkeypatch.setenv(name, str(home / folder))
    monkeypatch.setattr(sys, "platform", platform)
    assert candidates() == [home / folder for folder in expected]


@pytest.mark.skipif(not LINUX, reason="only Linux has several profiles")
def test_it_goes_into_every_profile_and_leaves_only_what_was_there(cli, filled, home):
    theirs = [home / profile / "extensions/theirs.inx" for profile in (NATIVE, FLATPAK)]
    for path in theirs:
        path.parent.mkdir(parents=True)
        path.touch()
    for _ in range(2):
        assert cli("inkscape", "install").out.count("Installed in ~/") == 2
    assert len(list(home.glob(".*/**/fonttag-find-font/*.inx"))) == 4
    assert cli("inkscape", "uninstall").out.count("Removed") == 2
    assert [path for each in theirs for path in each.parent.iterdir()] == theirs
    assert "not installed" in cli("inkscape", "uninstall").err


def test_a_named_profile_must_exist_and_is_remembered(cli, filled, tmp_path):
    assert cli("inkscape", "install", "--profile", tmp_path / "typo").status == 2
    assert cli("inkscape", "install", "--profile", tmp_path).status == 0
    assert extension_folder(tmp_path).is_dir()
    cli("inkscape", "uninstall")
    assert not extension_folder(tmp_path).exists()


def test_without_fonts_nothing_is_installed(cli, home):
    outcome = cli("inkscape", "install")
    assert (outcome.status, "fonttag scan" in outcome.err) == (1, True)
    assert not (home / NATIVE).exists()


def test_the_copy_follows_scans_labels_and_words(cli, filled, home, tmp_path):
    cli("inkscape", "install")
    filled.scan(make_font(tmp_path / "new.ttf", "Newcomer", width=555))
    assert "Newcomer" in copied_catalog(home).family_names
    (filled.home / "words.txt").write_text("acme = bold")
    filled.label("Newcomer", add=["client"])
    assert "client" in copied_catalog(home).user_tags
    assert Origin.read(extension_folder(home / NATIVE)).word_files == ["acme = bold"]
    filled.forget(tmp_path / "new.ttf")
    assert "Newcomer" not in copied_catalog(home).family_names


def test_a_change_replaces_only_the_catalog_and_its_origin(cli, filled, home):
    def files():
        found = filter(Path.is_file, extension_folder(home / NATIVE).rglob("*"))
        return {(path, path.stat().st_ino, path.stat().st_ctime_ns) for path in found}

    cli("inkscape", "install")
    before = files()
    filled.label("Flex", add=["client"])
    assert {path.name for path, *_ in files() ^ before} == {CATALOG, "origin.json"}


def test_changed_code_takes_the_place_of_the_old(cli, filled, home, monkeypatch):
    folder = extension_folder(home / NATIVE)
    cli("inkscape", "install")
    monkeypatch.setattr(copying, "ENGINE_PARTS", ["errors.py"])
    filled.label("Flex", add=["client"])
    modules = list(folder.glob("*/fonttag/*"))
    assert modules == [folder / Origin.read(folder).code / "fonttag/errors.py"]


def test_a_copy_that_fails_leaves_the_old_code_in_use(cli, filled, home, monkeypatch):
    folder = extension_folder(home / NATIVE)
    cli("inkscape", "install")
    before = (folder / "origin.json").read_bytes()
    monkeypatch.setattr(shutil, "copyfile", Mock(side_effect=OSError(28, "No space left")))
    assert cli("inkscape", "install").status == 1
    assert (folder / "origin.json").read_bytes() == before
    assert (folder / Origin.read(folder).code / "extension/effect.py").is_file()


def test_an_extension_with_its_code_beside_the_launcher_is_upgraded(cli, filled, home):
    folder = extension_folder(home / NATIVE)
    cli("inkscape", "install")
    fresh = {path.name: path.read_bytes() for path in folder.glob("*.py")}
    [code] = folder.glob("code-*")
    for package in code.iterdir():
        package.rename(folder / package.name)
    code.rmdir()
    (folder / "run.py").write_text("old")
    origin = {"home": str(filled.home), "revision": "0", "version": "0.1.0", "word_files": []}
    (folder / "origin.json").write_text(json.dumps(origin))
    filled.label("Flex", add=["client"])
    assert [path.name for path in folder.iterdir() if path.is_dir()] == [Origin.read(folder).code]
    assert fresh == {"run.py": (folder / "run.py").read_bytes()}
    assert "client" in copied_catalog(home).user_tags


def test_a_deleted_extension_stays_deleted(cli, filled, home):
    cli("inkscape", "install")
    shutil.rmtree(extension_folder(home / NATIVE))
    filled.label("Flex", add=["client"])
    assert not extension_folder(home / NATIVE).exists()


def test_only_the_library_that_installed_it_last_updates_it(cli, filled, home, monkeypatch):
    cli("inkscape", "install")
    monkeypatch.setenv("FONTTAG_HOME", str(shutil.copytree(filled.home, home / "other")))
    cli("inkscape", "install")
    filled.label("Flex", add=["client"])
    assert "client" not in copied_catalog(home).user_tags


def test_the_copy_searches_with_numpy_alone(cli, filled, home, tmp_path):
    import numpy

    for part in Path(numpy.__file__).parents[1].glob("numpy*"):
        (tmp_path / part.name).symlink_to(part)
    cli("inkscape", "install")
    script = f"""
import pathlib, sys
sys.path.append({str(tmp_path)!r})
import extension.browser
from fonttag import Catalog, Query, search_catalog
catalog = Catalog.load(pathlib.Path("..", {CATALOG!r}))
print(search_catalog(catalog, Query("pick-flex wedding or eleggant lang:en", all=True))[0].name)
"""
    [folder] = extension_folder(home / NATIVE).glob("code-*")
    printed = subprocess.check_output([sys.executable, "-SEc", script], cwd=folder, text=True)
    assert printed == "Flex Demi\n"


def test_the_copy_needs_nothing_newer_than_python_3_10(tmp_path):
    """That is the Python of Inkscape 1.4 on macOS."""
    copying.copy_code(tmp_path)
    command = [sys.executable, "-c", "import vermin; vermin.main()", "--target=3.10-"]
    options = ["--violations", "--eval-annotations", "--processes=1", tmp_path]
    checked = subprocess.run([*command, *options], capture_output=True, text=True)
    assert not checked.returncode, checked.stdout
