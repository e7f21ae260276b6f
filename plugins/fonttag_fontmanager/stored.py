"""The large parts of a record, in SQLite so that a few tags can be read and written alone."""

import json
import sqlite3
from collections.abc import Iterator, Set
from contextlib import contextmanager
from functools import cache
from itertools import chain

import numpy as np

from fonttag.hosts import Marks
from fonttag_fontmanager.files import parsing, transaction
from fonttag_fontmanager.listing import Listing, Part
from fonttag_fontmanager.records import Record

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS fonts (names);  -- one row, from the first saving of marks on
    CREATE TABLE IF NOT EXISTS marks (tag PRIMARY KEY, numbers);
    CREATE TABLE IF NOT EXISTS listing (edition, names, entries);
"""


class Store:
    def __init__(self, record: Record) -> None:
        self._file = record.marks_file.with_suffix(".sqlite")
        self._earlier, self._unpack = record.marks_file, cache(_unpack)

    def marks(self, tags: Set[str] | None = None) -> Marks | None:
        """What the library has written into the place. None before the first sync."""
        if self._file.exists():
            with self._opened() as db:
                for [names] in db.execute("SELECT names FROM fonts"):
                    font = self._unpack(names).__getitem__
                    return {
                        tag: list(map(font, np.frombuffer(numbers, "<i4").tolist()))
                        for tag, numbers in _rows(db, tags)
                    }
        return self._earlier_marks(tags)

    def save_marks(self, marks: Marks, tags: Set[str] | None = None) -> None:
        """Replaces the marks of these tags, or all."""
        if tags is not None and self._earlier.exists():
            marks, tags = {**Part(tags).others(self.marks() or {}), **marks}, None
        with self._opened() as db:
            stored = b"" if tags is None else db.execute("SELECT * FROM fonts").fetchone()[0]
            names, needed = self._unpack(stored), dict.fromkeys(chain.from_iterable(marks.values()))
            number = {name: at for at, name in enumerate(names) if name in needed}
            new = [name for name in needed if name not in number]
            number |= {name: at for at, name in enumerate(new, len(names))}
            if tags is None or new:
                db.execute("DELETE FROM fonts")
                db.execute("INSERT INTO fonts VALUES (?)", [stored + _pack(new)])
            if tags is None:
                db.execute("DELETE FROM marks")
            db.executemany("DELETE FROM marks WHERE tag = ?", zip(tags or ()))
            for tag, fonts in marks.items():
                numbers = np.fromiter(map(number.__getitem__, fonts), "<i4", len(fonts))
                db.execute("INSERT INTO marks VALUES (?, ?)", [tag, numbers.tobytes()])
        self._earlier.unlink(missing_ok=True)

    def listing(self, edition: str) -> Listing | None:
        if self._file.exists():
            with self._opened() as db:
                query = "SELECT names, entries FROM listing WHERE edition = ?"
                for names, entries in db.execute(query, [edition]):
                    return Listing.from_bytes(_unpack(names), entries)
        return None

    def save_listing(self, edition: str, listing: Listing) -> None:
        with self._opened() as db:
            db.execute("DELETE FROM listing")
            row = edition, _pack(listing.names), bytes(listing)
            db.execute("INSERT INTO listing VALUES (?, ?, ?)", row)

    def delete(self) -> None:
        self._earlier.unlink(missing_ok=True)
        self._file.unlink(missing_ok=True)

    def _earlier_marks(self, tags: Set[str] | None) -> Marks | None:
        """Library 1 kept them as JSON."""
        if not self._earlier.exists():
            return None
        with parsing(self._earlier):
            content = json.loads(self._earlier.read_bytes())
            font, marks = content["fonts"].__getitem__, content["tags"]
            return {tag: list(map(font, marks[tag])) for tag in marks if Part(tags).has(tag)}

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with transaction(self._file, "rwc") as db, parsing(self._file):
            db.executescript(_SCHEMA)
            yield db


def _rows(db: sqlite3.Connection, tags: Set[str] | None) -> Iterator[tuple[str, bytes]]:
    if tags is None:
        yield from db.execute("SELECT * FROM marks")
    for tag in tags or ():
        yield from db.execute("SELECT * FROM marks WHERE tag = ?", [tag])


def _pack(names: list[str]) -> bytes:
    return "\0".join([*names, ""]).encode("utf-8", "surrogatepass")


def _unpack(content: bytes) -> list[str]:
    return content.decode("utf-8", "surrogatepass").split("\0")[:-1]
