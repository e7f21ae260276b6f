"""Fontmatrix: rows in the tag table of its SQLite database, for the files that it knows."""

import sqlite3
import sys
from collections import defaultdict
from collections.abc import Iterator
from configparser import ConfigParser, Error
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from fonttag import FonttagError
from fonttag.hosts import Change, Host, Marks, Survey, Tagging
from fonttag.paths import home_folder
from fonttag_fontmanager.files import config_home
from fonttag_fontmanager.marks import gather

FOLDERS = {"darwin": "Library/Fontmatrix", "win32": "fontmatrix"}


class Fontmatrix(Host):
    name = "fontmatrix"
    unit = "file", "files"
    processes = ("fontmatrix", "fontmatrix.exe")

    def places(self) -> list[Path]:
        usual = home_folder() / FOLDERS.get(sys.platform, ".Fontmatrix") / "Data.sql"
        return [Path(_configured_database() or usual).absolute()]

    def is_present(self, place: Path) -> bool:
        return place.is_file()

    def survey(self, place: Path, tagging: Tagging, recorded: Marks | None) -> Survey:
        if not place.is_file():
            raise FonttagError(f"{place} is missing: start Fontmatrix once, to list your fonts")
        with _transaction(place) as database:
            files = dict(database.execute("SELECT digitident, fontident FROM fontmatrix_id"))
            tags = database.execute("SELECT tag, digitident FROM fontmatrix_tags WHERE tag != ''")
            held = gather((tag, files[number]) for tag, number in tags if number in files)
        seen = ((position, path) for path in files.values() for position in tagging.in_file(path))
        return Survey(held, tagging.marks(seen), partial(_write, place, files))


def _configured_database() -> str:
    settings = ConfigParser(interpolation=None, strict=False)
    with suppress(Error, UnicodeError):
        settings.read(config_home() / "Undertype/fontmatrix.conf", encoding="utf-8")
    return settings.get("Database", "DbName", fallback="").strip('"')


@contextmanager
def _transaction(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as database, database:
            yield database
    except sqlite3.Error as error:
        raise FonttagError(f"{path} cannot be used ({error}) and was left alone") from error


def _write(path: Path, files: dict[int, str], change: Change) -> None:
    numbers = defaultdict(list)  # nothing stops Fontmatrix from listing a file twice
    for number, file in files.items():
        numbers[file].append(number)

    def rows(marks: Marks) -> list[tuple[int, str]]:
        # In the order of Fontmatrix's index, they are written faster.
        return sorted((n, tag) for tag in marks for file in marks[tag] for n in numbers[file])

    with _transaction(path) as database:
        database.executemany(
            "DELETE FROM fontmatrix_tags WHERE digitident = ? AND tag = ?", rows(change.removed)
        )
        database.executemany(
            "INSERT INTO fontmatrix_tags (digitident, tag) VALUES (?, ?)", rows(change.added)
        )
