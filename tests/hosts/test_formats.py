"""What is particular to each host."""

import json
import os
import plistlib
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from fonttag_fontmanager.hosts import xattr
from hostfiles import Fontconfig, FontManager, Fontmatrix, Gimp, Inkscape, Xattr, collection


def test_font_manager_keeps_the_list_form_of_0_9(home, cli):
    host = FontManager(home)
    host.place.write_text("\ufeff" + json.dumps([host.mine]))
    cli("sync", host.name)
    mine, ours = host.snapshot()
    assert mine == host.mine
    assert ours["children"]["wedding"]["families"] == ["Alpha"]
    assert all(child["children"] == {} for child in ours["children"].values())
    cli("sync", host.name, "--remove")
    assert host.snapshot() == [host.mine]


def test_font_manager_spares_a_users_collection_called_fonttag(home, cli):
    host = FontManager(home)
    mine = collection("fonttag", ["Gamma"], [collection("wedding", ["Gamma"])])
    host.place.write_text(json.dumps({"entries": {"fonttag": mine}}))
    cli("sync", host.name)
    entries = host.snapshot()["entries"]
    assert entries["fonttag"] == mine
    assert entries["fonttag tags"]["children"]["wedding"]["families"] == ["Alpha"]


def test_font_manager_spares_a_collection_that_the_user_dragged_out(home, cli):
    host = FontManager(home)
    cli("sync", host.name)
    parent = host.snapshot()["entries"]["fonttag"]
    dragged = parent["children"].pop("wedding")
    host.place.write_text(json.dumps([dragged, parent]))
    cli("sync", host.name, "--remove")
    assert host.snapshot() == [dragged]


def test_font_manager_keeps_an_unticked_collection_and_its_hidden_families(home, cli):
    host = FontManager(home)
    cli("sync", host.name)
    host.tick(False, "wedding")
    rule = '<rejectfont><pattern><patelt name="family"><string>Alpha</string></patelt></pattern>'
    rules = Fontconfig(home).place.with_name("78-Reject.conf")
    rules.write_text(f"<fontconfig><selectfont>{rule}</rejectfont></selectfont></fontconfig>")
    include(rules)
    cli("label", "Gamma", "--add", "wedding")
    wedding = host.snapshot()["entries"]["fonttag"]["children"]["wedding"]
    assert (wedding["families"], wedding["active"]) == (["Alpha"], False)

    host.tick(True, "wedding")
    cli("scan", home / ".fonts")
    assert host.tagged("wedding") == ["Alpha", "Gamma"]


@pytest.mark.parametrize(("children_too", "expected"), [(True, []), (False, ["Gamma"])])
def test_font_manager_adds_no_collection_once_all_are_unticked(home, cli, children_too, expected):
    host = FontManager(home)
    cli("sync", host.name)
    children = host.snapshot()["entries"]["fonttag"]["children"]
    host.tick(False, None, *(children if children_too else ()))
    cli("label", "Gamma", "--add", "poster")
    assert host.tagged("poster") == expected


def test_an_installed_copy_that_was_never_scanned_counts(home, fonts, cli):
    shutil.copy(home / "Downloads/loose.ttf", fonts / "copy.ttf")
    [inkscape] = cli("sync", "inkscape", "--dry-run", "--json").json
    assert sorted(inkscape["added"]["wedding"]) == ["Alpha", "Loose"]


def test_inkscape_sees_the_fonts_in_its_profile(home, cli):
    host = Inkscape(home)
    cli("scan", shutil.copytree(home / "Downloads", host.place.parent / "fonts"))
    cli("sync", host.name)
    assert host.tagged("wedding") == ["Alpha", "Loose"]


def test_inkscape_gets_no_more_collections_than_its_menu_can_show(home, cli):
    host, labels = Inkscape(home), [f"client-{number}" for number in range(30)]
    cli("label", "Gamma", "--add", ",".join(labels[:22]))
    cli("sync", host.name)
    assert len(host.snapshot()) == 24
    cli("label", "Gamma", "--add", ",".join(labels))
    assert set(host.snapshot()) == {f"fonttag {tag}.txt" for tag in [*labels, "wedding"]}


def test_fontconfig_resolves_an_alias_to_a_regular_face_that_has_the_tag(home, cli):
    cli("label", "Alpha Black", "--add", "save-the-date")
    cli("label", "Bêta & <Co>", "--add", "save-the-date")
    cli("sync", "fontconfig")
    include(Fontconfig(home).place)
    command = ["fc-match", "--sort", "--format", "%{family}\n", "fonttag_save_the_date"]
    matched = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (matched.stdout.splitlines()[0], matched.stderr) == ("Bêta & <Co>", "")
    assert Fontconfig(home).tagged("save_the_date") == ["Bêta & <Co>", "Alpha"]


def test_fontmatrix_is_followed_to_a_moved_database_and_through_links(home, fonts, cli):
    (home / "link").symlink_to(fonts)
    host = Fontmatrix(home)
    host.place, host.fonts = home / "my 100% fonts?.sql", home / "link"
    host.seed()
    (home / ".config/Undertype").mkdir(parents=True)
    (home / ".config/Undertype/fontmatrix.conf").write_text(f"[Database]\nDbName={host.place}\n")
    cli("sync", host.name)
    assert host.tagged("wedding") == [str(home / "link/alpha.ttf")]


def test_gimp_tags_one_instance_of_a_variable_font(home, fonts, cli):
    host = Gimp(home)
    instances = [f"external:{fonts}/gamma.ttf//Gamma {style}" for style in ("Regular", "Bold")]
    host.seed(*instances, "internal:gimp-font-standard-alias: Alpha//Alpha")
    cli("label", "Gamma Bold", "--add", "wedding")
    cli("sync", host.name)
    assert host.tagged("wedding") == instances[1:]


def test_gimp_on_windows_parts_file_and_name_with_backslashes(home, fonts, cli):
    host = Gimp(home)
    unscanned = r"external:\\server\Fonts\loose.ttf\\Loose Regular"
    host.seed(*(listed := [rf"external:{fonts / 'alpha.ttf'}\\Another Name", unscanned]))
    cli("sync", host.name)
    assert host.tagged("wedding") == listed


def test_gimp_keeps_comments_and_reads_entries_that_close_themselves(home, cli):
    host = Gimp(home)
    entry = f'<resource identifier="{host.font("alpha.ttf")}" checksum="(null)"/>'
    host.place.write_text(f"<tags><!-- {entry} -->{entry}</tags>")
    cli("label", "Alpha Regular", "--add", "r&b")
    cli("sync", host.name)
    assert host.tagged("r&b") == [host.font("alpha.ttf")]
    assert host.place.read_text().startswith(f"<tags><!-- {entry} -->")


def test_gimp_2_10_knows_fonts_by_pangos_names(home, cli):
    host = Gimp(home)
    host.seed("Alpha", "Alpha Heavy", "Gamma Bold")
    cli("label", "Alpha Black", "--add", "poster")
    cli("sync", host.name)
    assert (host.tagged("wedding"), host.tagged("poster")) == (["Alpha"], ["Alpha Heavy"])


def test_gimp_takes_a_users_tag_in_capitals_for_the_same_tag(home, cli):
    host = Gimp(home)
    host.seed()
    host.add("Wedding", "alpha.ttf")
    cli("sync", host.name)
    assert (len(host.tagged("Wedding")), host.tagged("wedding")) == (1, [])


def test_gimp_may_respell_a_tag_and_it_is_still_fonttags(home, cli):
    host = Gimp(home)
    host.seed()
    before = host.snapshot()
    cli("label", "Alpha Regular", "--add", "café、thé")
    cli("sync", host.name)
    respelled = host.place.read_text().replace("caféthé", "cafe\u0301the\u0301")
    host.place.write_text(respelled.replace("wedding", "Wedding"))
    assert len(host.tagged("cafe\u0301the\u0301")) == 1
    assert "up to date" in cli("sync", host.name).out
    cli("sync", host.name, "--remove")
    assert host.snapshot() == before


@pytest.mark.parametrize("synced_again", [False, True])
def test_gimp_hands_the_tags_on_to_its_next_version_and_they_stay_fonttags(home, cli, synced_again):
    old, new, unrelated = Gimp(home), Gimp(home), Gimp(home)
    old.seed()
    before = old.snapshot()
    cli("sync", old.name)
    new.place = shutil.copytree(old.place.parent, home / ".config/GIMP/3.2") / "tags.xml"
    unrelated.place = shutil.copytree(old.place.parent, home / ".config/GIMP/2.99") / "tags.xml"
    unrelated.seed()
    unrelated.add("wedding", "alpha.ttf")
    if synced_again:
        cli("sync", old.name)
    cli("sync", old.name, "--remove")
    assert old.snapshot() == new.snapshot() == before
    assert unrelated.tagged("wedding") == [old.font("alpha.ttf")]


def test_xattr_changes_no_font_and_follows_one_that_moves(home, fonts, cli):
    host, font = Xattr(home), fonts / "alpha.ttf"
    host.seed()
    (fonts / "link.ttf").symlink_to(font)
    (fonts / "hard.ttf").hardlink_to(font)
    before = font.read_bytes(), font.stat().st_mtime_ns
    cli("scan", fonts)
    assert cli("sync", host.name).status == 0
    assert host.tags("alpha.ttf").count("wedding") == 1
    (fonts / "link.ttf").unlink()
    font = font.rename(fonts / "moved.ttf")
    cli("scan", fonts)
    assert cli("sync", host.name, "--remove").status == 0
    assert host.snapshot()["moved.ttf"] == {"user.xdg.tags": "Client A,urgent"}
    assert (font.read_bytes(), font.stat().st_mtime_ns) == before


def test_finders_form_keeps_colours(home, fonts, cli, monkeypatch):
    Xattr(home).seed()
    monkeypatch.setattr(xattr.FileTags, "attribute", replace(xattr.FINDER, name="user.finder"))
    font, mine = fonts / "alpha.ttf", ["Red\n6", "wedding\n2"]
    os.setxattr(font, "user.finder", plistlib.dumps(mine, fmt=plistlib.FMT_BINARY))
    os.setxattr(fonts / "beta.ttf", "user.finder", b"no plist")
    cli("label", font, "--add", "poster")
    cli("sync", "xattr")
    tags = plistlib.loads(os.getxattr(font, "user.finder"))
    assert (tags[:2], "poster" in tags, "wedding" in tags) == (mine, True, False)
    cli("sync", "xattr", "--remove")
    assert plistlib.loads(os.getxattr(font, "user.finder")) == mine
    assert os.getxattr(fonts / "beta.ttf", "user.finder") == b"no plist"


def include(rules):
    file = Path(os.environ["FONTCONFIG_FILE"])
    file.write_text(file.read_text().replace("<dir>", f"<include>{rules}</include><dir>"))
