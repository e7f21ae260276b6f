"""The formats of the hosts of macOS and Windows."""

import json
import sqlite3
import sys
from contextlib import closing

import pytest

from fontmaker import make_font
from hostfiles import CharacterMap, FontBook, Typeface

pytestmark = pytest.mark.any_system


@pytest.mark.skipif(sys.platform != "linux", reason="another system has some of them")
@pytest.mark.parametrize("name", ["font-book", "typeface", "character-map"])
def test_a_host_of_another_system_is_refused(cli, name):
    assert f"{name} does not exist on this system" in cli("sync", name).err


def test_font_book_gets_a_named_collection_of_descriptors(home, fonts, cli, every_system):
    host = FontBook(home)
    make_font(fonts / "private.ttf", ".Private", width=777)
    for font in fonts / "private.ttf", "Gamma Bold":
        cli("label", font, "--add", "wedding")
    cli("sync", host.name)
    assert host.unarchived("wedding") == {
        "NSFontCollectionAttributes": {
            "NSFontCollectionName": "fonttag wedding",
            "NSFontCollectionFileName": "fonttag wedding.collection",
        },
        "NSFontCollectionFontDescriptors": [
            {"NSFontNameAttribute": "Alpha-Regular"},
            {"NSFontFamilyAttribute": "Gamma", "NSFontFaceAttribute": "Bold"},
            {"NSFontNameAttribute": "Loose-Regular"},
        ],
    }
    assert "up to date" in cli("sync", host.name).out


def test_font_book_keeps_a_descriptor_that_names_no_font(home, cli, every_system):
    host = FontBook(home)
    cli("sync", host.name)
    host.add_descriptor("wedding", "NSCTFontTraitsAttribute", 1024)
    cli("sync", host.name, "--remove")
    assert list(host.snapshot()) == ["fonttag wedding.collection"]
    assert host.tagged("wedding") == [{"NSCTFontTraitsAttribute": 1024}]


@pytest.mark.parametrize("content", [b"", b"bplist00", b"<plist><dict/></plist>"])
def test_font_book_leaves_alone_a_file_that_makes_no_sense(home, cli, every_system, content):
    host = FontBook(home)
    host.place.mkdir()
    (host.place / "fonttag wedding.collection").write_bytes(content)
    assert "left alone" in cli("sync", host.name).err
    assert host.snapshot() == {"fonttag wedding.collection": content}


def test_typeface_gets_a_backup_to_import_only_when_named(home, cli, every_system):
    host = Typeface(home)
    assert host.name not in [each["host"] for each in cli("sync", "--dry-run", "--json").json]
    cli("sync", host.name)
    content = json.loads(host.place.read_bytes())
    assert list(content) == ["version", "date", "tags", "families", "mainFonts"]
    wedding = {"tag": {"name": "fonttag/wedding"}, "fonts": ["Alpha-Regular", "Loose-Regular"]}
    assert wedding in content["tags"]
    cli("sync", host.name, "--remove")
    assert not host.place.exists()


def test_character_map_is_never_given_a_database(home, cli, every_system):
    host = CharacterMap(home)
    assert "start Character Map once" in cli("sync", host.name).err
    assert not host.place.exists()


def test_character_maps_backup_has_what_was_still_in_its_log(home, cli, every_system):
    host = CharacterMap(home)
    host.seed()
    with closing(sqlite3.connect(host.place, isolation_level=None)) as app:
        app.execute("INSERT INTO Collections (Name, Fonts) VALUES ('latest', 'Alpha')")
        before = host.snapshot()
        [synced] = cli("sync", host.name, "--json").json
    host.place = synced["backup"]
    assert host.snapshot() == before
