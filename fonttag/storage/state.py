"""The library's few single values, and the places that it looks in."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from sqlite3 import Connection, DatabaseError
from typing import Literal

Name = Literal["faces", "labels", "installed", "unfinished", "restored", "saved", "departed"]
"""`faces` and `labels` are revisions. Three are flags: the installed fonts are in the library,
a scan has begun and not ended, and the library was restored and has yet to be scanned.
`saved` is the time of the last copy of the labels, and `departed` belongs to `succession`."""


@dataclass(frozen=True)
class Place:
    path: str
    remembered: bool
    mount: bool


def get(db: Connection, name: Name) -> str:
    row = db.execute("SELECT value FROM state WHERE name = ?", [name]).fetchone()
    return str(row[0]) if row else ""


def put(db: Connection, name: Name, value: str) -> None:
    db.execute("REPLACE INTO state VALUES (?, ?)", [name, value])


def renew(db: Connection, name: Name) -> None:
    """Give it a value that it has never had, also in a library that this one replaced."""
    put(db, name, os.urandom(8).hex())


def clear(db: Connection, name: Name) -> None:
    db.execute("DELETE FROM state WHERE name = ?", [name])


def places(db: Connection) -> list[Place]:
    rows = db.execute("SELECT path, remembered, mount FROM places ORDER BY path").fetchall()
    if any(not isinstance(path, bytes) or b"\0" in path for path, _, _ in rows):
        raise DatabaseError("a remembered path is unreadable")
    return [Place(os.fsdecode(path), bool(kept), bool(mount)) for path, kept, mount in rows]


def add_places(db: Connection, paths: Iterable[str], kind: Literal["remembered", "mount"]) -> None:
    db.executemany(
        f"INSERT INTO places (path, {kind}) VALUES (?, 1)"
        f" ON CONFLICT (path) DO UPDATE SET {kind} = 1",
        [[os.fsencode(path)] for path in paths],
    )


def drop_places(db: Connection, paths: Iterable[str]) -> None:
    db.executemany("DELETE FROM places WHERE path = ?", [[os.fsencode(path)] for path in paths])
