"""Fontmatrix: rows in the tag table of its SQLite database, for the files that it knows."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from configparser import ConfigParser, Error
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

from fonttag import FonttagError
from fonttag.hosts import Change, Marks, Survey
from fonttag.paths import home_folder
from fonttag_fontmanager.files import config_home, transaction
from fonttag_fontmanager.listing import ListingHost, Request, Seen
from fonttag_fontmanager.marks import gather
from fonttag_fontmanager.tagging import Source

FOLDERS = {"darwin": "Library/Fontmatrix", "win32": "fontmatrix"}
_LISTED = "IN (SELECT value FROM json_each(?))"


class Fontmatrix(ListingHost):
    name = "fontmatrix"
    unit = "file", "files"
    by_font = True
    processes = ("fontmatrix", "fontmatrix.exe")

    def places(self) -> list[Path]:
        usual = home_folder() / FOLDERS.get(sys.platform, ".Fontmatrix") / "Data.sql"
        return [Path(_configured_database() or usual).absolute()]

    def is_present(self, place: Path) -> bool:
        return place.is_file()

    def seen(self, place: Path, source: Source) -> Seen:
        if not place.is_file():
            raise FonttagError(f"{place} is missing: start Fontmatrix once, to list your fonts")
        with transaction(place) as database:
            paths = database.execute("SELECT fontident FROM fontmatrix_id").fetchall()
        return ((position, path) for [path] in paths for position in source.fonts.in_file(path))

    def read(self, place: Path, request: Request) -> Survey:
        of_files = "SELECT digitident, fontident FROM fontmatrix_id"
        of_tags = "SELECT tag, digitident FROM fontmatrix_tags WHERE tag != ''"
        with transaction(place) as database:
            if request.part.fonts is None:
                files, tags = dict(database.execute(of_files)), database.execute(of_tags)
            else:
                paths = json.dumps([*request.part.fonts])
                files = dict(database.execute(f"{of_files} WHERE fontident {_LISTED}", [paths]))
                numbers = json.dumps([*files])
                tags = database.execute(f"{of_tags} AND digitident {_LISTED}", [numbers])
            held = gather((tag, files[number]) for tag, number in tags if number in files)
        return Survey(held, request.wanted, partial(_write, place, files))


def _configured_database() -> str:
    settings = ConfigParser(interpolation=None, strict=False)
    with suppress(Error, UnicodeError):
        settings.read(config_home() / "Undertype/fontmatrix.conf", encoding="utf-8")
    return settings.get("Database", "DbName", fallback="").strip('"')


def _write(path: Path, files: dict[int, str], change: Change) -> None:
    numbers = defaultdict(list)  # nothing stops Fontmatrix from listing a file twice
    for number, file in files.items():
        numbers[file].append(number)

    def rows(marks: Marks) -> Iterator[tuple[str, str]]:
        for tag, fonts in marks.items():
            yield tag, json.dumps(list(chain.from_iterable(map(numbers.__getitem__, fonts))))

    with transaction(path) as database:
        database.execute("PRAGMA cache_size = -64000")  # each tag passes through the whole index
        database.executemany(
            f"DELETE FROM fontmatrix_tags WHERE tag = ? AND digitident {_LISTED}",
            rows(change.removed),
        )
        database.executemany(
            "INSERT INTO fontmatrix_tags (tag, digitident) SELECT ?, value FROM json_each(?)",
            rows(change.added),
        )
