"""The library and the copy of its labels make up for each other."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fontmaker import make_font, make_variable_font
from fonttag import Library

pytestmark = pytest.mark.usefixtures("quick")

ALL = {"A": {"a": True}, "B": {"b": True}, "C": {"c": True}}
RELEASED = Path(__file__).with_name("stored") / "home-1"


def labels():
    return {face.family: face.labels for face in Library().faces() if face.labels}


def run_sql(database, statement):
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.executescript(statement)


def edit_page(database, table, at, content):
    with closing(sqlite3.connect(database)) as db:
        [page] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096 + at)
        file.write(content)


@pytest.fixture
def database(library, fonts):
    for family in ALL:
        make_font(fonts / f"{family}.ttf", family)
    library.scan(fonts)
    for family in ALL:
        library.label(family, add=family)
    return library.home / "library.sqlite"


@pytest.fixture
def copy(database):
    return database.with_name("labels-backup.json")


@pytest.mark.parametrize("first", [["scan"], ["export", "--labels"], ["show", "a"]])
def test_an_older_library_catches_up_with_the_copy(cli, database, tmp_path, first):
    older = database.read_bytes()
    Library().label("A", add="later", remove="a")
    Library().label(make_font(tmp_path / "D.ttf", "D"), add="d")
    database.write_bytes(older)
    assert "the labels of 2 fonts were restored" in cli(*first).err
    assert labels() == ALL | {"A": {"a": False, "later": True}, "D": {"d": True}}


def test_an_older_copy_is_kept_and_undoes_nothing(cli, copy):
    older = copy.read_bytes()
    Library().label("A", reset="a")
    copy.write_bytes(older)
    assert "an older one" in cli("scan").err
    assert labels() == {"B": {"b": True}, "C": {"c": True}}
    assert [path.read_bytes() for path in copy.parent.glob("*.old-*")] == [older]


@pytest.mark.parametrize(
    "table", ["fonts", "fingerprints", "labels", "places", "state", "faces_by_file"]
)
@pytest.mark.parametrize(("at", "content"), [(0, bytes(4096)), (3, b"\0\1"), (3, b"\0\0")])
def test_a_damaged_page_loses_no_label(cli, database, table, at, content):
    edit_page(database, table, at, content)
    assert cli("scan").status == 0
    assert labels() == ALL
    database.unlink()
    assert labels() == ALL


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM labels",
        "UPDATE labels SET given = 0",
        "UPDATE labels SET tag = CAST(tag AS BLOB)",
        "UPDATE fingerprints SET shape = x'00'",
        "UPDATE places SET path = x'2f00'",
        "ALTER TABLE labels RENAME tag TO tab",
        "REPLACE INTO state VALUES ('departed', '{')",
    ],
)
def test_damage_that_sqlite_reads_past_loses_no_label(cli, database, fonts, damage):
    run_sql(database, damage)
    make_font(fonts / "new.ttf", "New")
    assert cli("scan").status == 0
    assert labels() == ALL


@pytest.mark.parametrize(
    ("sound", "spoilt"),
    [('"b": true', '"b": "yes"'), ('"b": true', '"b": tr\0\xff'), ('"b": true\n   }', '"b": true')],
)
def test_good_rows_are_restored_and_bad_ones_named(cli, database, copy, sound, spoilt):
    copy.write_bytes(damaged := copy.read_text().replace(sound, spoilt).encode("latin-1"))
    database.unlink()
    assert "row 2 (B" in cli("scan").err
    assert labels() == {"A": {"a": True}, "C": {"c": True}}
    assert [path.read_bytes() for path in copy.parent.glob("*damaged*")] == [damaged]


def test_a_damaged_library_mends_a_damaged_copy(cli, database, copy):
    edit_page(database, "files", 0, bytes(4096))
    copy.write_bytes(copy.read_bytes()[:600])
    assert cli("scan").status == 0
    assert labels() == ALL


@pytest.mark.parametrize(
    "names",
    [
        ["library.sqlite", "labels-backup.json"],
        ["library.sqlite"],
        ["labels-backup.json"],
        ["export.json"],
        ["export.csv"],
        ["labels.json"],
        ["labels.csv"],
    ],
    ids=" ".join,
)
def test_what_the_first_release_stored_opens_whole(library, fonts, names):
    """It was made from these fonts and from "Gone", in a folder that is not here."""
    library.home.mkdir()
    for name in names:
        shutil.copy(RELEASED / name, library.home)
    is_export = not names[0].startswith(("library", "labels-backup"))
    make_font(fonts / "a.ttf", "Stored")
    make_font(fonts / "b.ttf", "", stem=150)
    make_font(fonts / "c.ttf", "=Ünï, Co", stem=110)
    make_variable_font(fonts / "d.ttf", "Vari")
    library.scan(fonts)
    if is_export:
        library.import_labels(library.home / names[0])
    assert {face.name: face.labels for face in library.faces() if face.labels} == {
        "Stored Regular": {"wedding": True, "sans": False},
        "b Regular": {"nameless": True},
        "=Ünï, Co Regular": {"esküvő": True},
        "Vari Bold": {"poster": True},
    }
    lost = {each.name: each.labels for each in library.lost_labels()}
    assert lost == ({} if "export" in names[0] else {"Gone Regular": {"waiting": True}})
    remembered = json.loads((library.home / "labels-backup.json").read_text())["remembered"]
    assert set(remembered) == {str(fonts), *([] if is_export else ["/tmp/stored/fonts"])}
    assert not [*library.home.glob("*damaged*"), *library.home.glob("*.old-*")]
