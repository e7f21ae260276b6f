"""The library's file: versions, damage and a full disk."""

import io
import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from fontmaker import make_font, make_variable_font
from fonttag import Library, LibraryError
from fonttag.storage.schema import MIGRATIONS

pytestmark = pytest.mark.usefixtures("quick")

STORED = sorted(Path(__file__).with_name("stored").glob("library-*.sqlite"))


@pytest.fixture
def database(library, fonts):
    make_font(fonts / "a.ttf", "Mine")
    library.scan(fonts)
    library.label("mine", add="kept")
    return library.home / "library.sqlite"


@contextmanager
def full_disk():
    """No file can be written. Python ignores the signal that comes with that."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_each_version_has_a_stored_library():
    assert len(STORED) == len(MIGRATIONS)


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.stem)
def test_a_stored_library_opens_and_its_labels_find_their_fonts(library, fonts, stored):
    library.home.mkdir()
    shutil.copy(stored, library.home / "library.sqlite")
    make_font(fonts / "a.otf", "Stored")
    make_font(fonts / "b.otf", "", stem=150)
    make_variable_font(fonts / "c.ttf", "Vari")
    library.scan(fonts)
    assert {face.name: face.labels for face in library.faces() if face.labels} == {
        "Stored Regular": {"wedding": True, "sans": False},
        "b Regular": {"nameless": True},
        "Vari Bold": {"poster": True},
    }
    assert list(library.home.glob("*damaged*")) == []
    job = library.collections.add("job", "b")
    kept = [] if stored.stem == "library-1" else ["Vari Thin", "Stored"]
    assert ([each.name for each in job.members], job.missing) == ([*kept, "b"], [])


def test_a_migration_is_applied_whole_or_not_at_all(database, monkeypatch):
    before = database.read_bytes()
    step = ["ALTER TABLE models ADD COLUMN note TEXT"]
    monkeypatch.setattr("fonttag.storage.database.MIGRATIONS", [*MIGRATIONS, [*step, "nonsense"]])
    with pytest.raises(LibraryError):
        Library().faces()
    assert database.read_bytes() == before
    monkeypatch.setattr("fonttag.storage.database.MIGRATIONS", [*MIGRATIONS, step])
    assert Library().faces()[0].labels == {"kept": True}
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("SELECT note FROM models").fetchall() == [(None,)]


@pytest.mark.parametrize("command", [["scan"], ["tags"], ["label", "mine", "--add", "x"]])
def test_a_newer_library_is_refused_untouched(cli, database, command):
    with closing(sqlite3.connect(database)) as db:
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = database.read_bytes()
    outcome = cli(*command)
    assert (outcome.status, "newer fonttag" in outcome.err) == (1, True)
    assert database.read_bytes() == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"rubbish" * 999,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096].ljust(len(data), b"\xff"),
        lambda data: data[:60] + bytes(12) + data[72:],
    ],
)
@pytest.mark.parametrize("first", [["tags"], ["scan"], ["label", "mine", "--add", "kept"]])
def test_a_damaged_library_is_set_aside_and_the_labels_return(cli, database, spoil, first):
    database.write_bytes(damaged := spoil(database.read_bytes()))
    outcome = cli(*first)
    assert (outcome.status, "damaged" in outcome.err) == (0, True)
    assert [path.read_bytes() for path in database.parent.glob("*damaged*")] == [damaged]
    assert cli("show", "mine", "--json").json[0]["labels"] == {"kept": True}


def test_an_emptied_library_is_restored(database):
    database.write_bytes(b"")
    assert Library().faces()[0].labels == {"kept": True}


def test_a_damaged_copy_is_set_aside_too(database):
    database.unlink()
    (database.parent / "labels-backup.json").write_text('{"fonts": [{"fam')
    assert Library().faces() == []
    assert len(list(database.parent.glob("labels-backup.damaged*"))) == 1


@pytest.mark.parametrize("keep", [0, 0.1, 0.9])
def test_a_damaged_snapshot_is_made_again(library, database, keep):
    for path in library.cache.glob("catalog-*"):
        content = path.read_bytes()
        path.unlink()  # `library` has it mapped
        path.write_bytes(content[: int(keep * len(content))])
    assert Library().faces() == library.faces()


def test_a_full_disk_loses_nothing_and_searches_go_on(library, database, fonts):
    make_font(fonts / "b.ttf", "New", stem=150)
    shutil.rmtree(library.cache)
    with full_disk():
        with pytest.raises(LibraryError, match="cannot use the library"):
            Library().scan(fonts)
        with pytest.raises(LibraryError, match="cannot use the library"):
            Library().label("mine", add="lost")
        Library().export(exported := io.StringIO())
    assert [face["labels"] for face in json.loads(exported.getvalue())] == [{"kept": True}]
    assert Library().scan(fonts).added == 1
