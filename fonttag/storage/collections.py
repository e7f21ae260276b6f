"""Collections. A font has a seat as it has a label; the fonts of one position are an entry."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from sqlite3 import Connection, DatabaseError
from typing import Any, NamedTuple

from fonttag.catalog.collections import Entry, spelt
from fonttag.storage import state


class Seat(NamedTuple):
    position: int
    """From 1."""
    whole_family: bool


Seats = Mapping[str, Seat]
"""A font's seat in each collection that has it."""


def seats_from_json(value: Any) -> dict[str, Seat]:
    """Raises ValueError if they are damaged."""
    if not isinstance(value := value or {}, dict):
        raise ValueError('"collections" must map each name to a seat')
    found = {}
    for name, seat in value.items():
        match seat:
            case {"position": int(position), "whole_family": bool(whole)}:
                found[name] = Seat(position, whole)
            case _:
                raise ValueError('a seat in a collection needs "position" and "whole_family"')
    return found


def names(db: Connection) -> list[str]:
    rows = db.execute("SELECT name FROM collections") if _exist(db) else ()
    return sorted((_text(name) for (name,) in rows), key=str.casefold)


def seats(db: Connection) -> dict[int, dict[str, Seat]]:
    by_font: dict[int, dict[str, Seat]] = {}
    for name, seat, font, _ in _members(db):
        by_font.setdefault(font, {})[name] = seat
    return by_font


def stored(db: Connection) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = {name: [] for name in names(db)}
    for (name, seat), group in groupby(_members(db), lambda member: member[:2]):
        _, _, fonts, called = zip(*group, strict=True)
        found[name].append(Entry(fonts, seat.whole_family, called[-1]))
    return found


def put(db: Connection, name: str, entries: Iterable[Entry]) -> None:
    """Make the collection hold just these. A font keeps the first seat that it is given."""
    db.execute("INSERT OR IGNORE INTO collections VALUES (?)", [name])
    db.execute("DELETE FROM members WHERE collection = ?", [name])
    db.executemany(
        "INSERT OR IGNORE INTO members VALUES (?, ?, ?, ?)",
        [
            (font, name, position, entry.whole_family)
            for position, entry in enumerate(entries, 1)
            for font in entry.fonts
        ],
    )
    state.renew(db, "labels")


def rename(db: Connection, name: str, new: str) -> None:
    db.execute("UPDATE collections SET name = ? WHERE name = ?", [new, name])
    state.renew(db, "labels")


def delete(db: Connection, name: str) -> None:
    db.execute("DELETE FROM collections WHERE name = ?", [name])
    state.renew(db, "labels")


def joined(entries: Iterable[Entry]) -> list[Entry]:
    """With no font twice: a whole family takes the place of the first of its faces."""
    result, place_of = dict[int, Entry](), dict[int, int]()
    for end, new in enumerate(entries):
        places = sorted({place_of[font] for font in new.fonts if font in place_of})
        olds = [result[place] for place in places]
        first, *later = places or [end]
        fonts = {font for entry in (new, *olds) for font in entry.fonts}
        result[first] = Entry(sorted(fonts), any(each.whole_family for each in (new, *olds)))
        place_of |= dict.fromkeys(fonts, first)
        for place in later:
            del result[place]
    return list(result.values())


def adopt(
    db: Connection, seated: Iterable[tuple[Iterable[int], Seats]], first: bool = False
) -> list[str]:
    """Take in another library's seats, after the entries here or `first`. Gives the names."""
    own, incoming = stored(db), dict[str, dict[Seat, list[int]]]()
    for fonts, its_seats in seated:
        for name, seat in its_seats.items():
            entries = incoming.setdefault(spelt([*own, *incoming], name) or name, {})
            entries.setdefault(seat, []).extend(fonts)
    for name, entries in incoming.items():
        new = [Entry(entries[seat], seat.whole_family) for seat in sorted(entries)]
        old = own.get(name, [])
        put(db, name, joined([*new, *old] if first else [*old, *new]))
    return list(incoming)


def _members(db: Connection) -> list[tuple[str, Seat, int, str]]:
    query = (
        "SELECT collection, position, whole_family, font,"
        " iif(whole_family, family, family || ' ' || style)"
        " FROM members LEFT JOIN fonts ON id = font ORDER BY collection, position, font"
    )
    return [
        (_text(name), Seat(int(position), bool(whole)), font, _text(called))
        for name, position, whole, font, called in (db.execute(query) if _exist(db) else ())
    ]


def _exist(db: Connection) -> bool:
    """Labels are also rescued from a library that is too damaged to be migrated."""
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'members'").fetchone())


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise DatabaseError("a collection is unreadable")
    return value
