"""Fonts, the fingerprints that they are known by, and the user's labels on them."""

import os
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection, DatabaseError
from typing import Any

from fonttag.faces.identity import OTHER_VERSION, SAME_OUTLINES, SHAPE_BYTES, Fingerprint
from fonttag.storage import collections, state
from fonttag.storage.collections import Seats, seats_from_json

_FIELDS = "kin, name, version, variable, shape"
IS_KEPT = "({0} IN (SELECT font FROM labels) OR {0} IN (SELECT font FROM members))"
"""SQL for whether the font in a column has labels or is in a collection."""


@dataclass(frozen=True)
class Labelled:
    """A font's labels and seats, with all that another library needs to find the font."""

    family: str
    style: str
    labels: Mapping[str, bool]
    fingerprints: Sequence[Fingerprint]
    seats: Seats = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        fingerprint = " ".join(each.encode() for each in self.fingerprints)
        row = {"family": self.family, "style": self.style, "labels": dict(self.labels)}
        seats = {name: seat._asdict() for name, seat in self.seats.items()}
        return row | {"fingerprint": fingerprint} | ({"collections": seats} if seats else {})

    @classmethod
    def from_json(cls, row: Any) -> "Labelled":
        """Raises ValueError if the row is damaged."""
        match row:
            case {"labels": dict(labels), "fingerprint": str(text)} if text.strip() and all(
                isinstance(given, bool) for given in labels.values()
            ):
                family, style = str(row.get("family", "")), str(row.get("style", ""))
                prints = list(map(Fingerprint.decode, text.split()))
                return cls(family, style, labels, prints, seats_from_json(row.get("collections")))
        raise ValueError("it has no labels or no fingerprint")

    def holds(self, other: "Labelled") -> bool:
        labels = other.labels.items() <= self.labels.items()
        return labels and other.seats.items() <= self.seats.items()


Owned = list[tuple[set[int], Labelled]]
"""What another library says of each font, with the fonts that it is of here."""


def recognise(db: Connection, fingerprint: Fingerprint, taken: Container[int] = ()) -> int | None:
    """The nearest font that the fingerprint could be of, other than those `taken`."""
    reach, size = OTHER_VERSION if fingerprint.kin else SAME_OUTLINES, fingerprint.size
    rows = db.execute(
        f"SELECT font, {_FIELDS} FROM fingerprints WHERE kin = ? AND size BETWEEN ? AND ?"
        " AND (name = ? OR variable != ?)",
        [fingerprint.kin, size - reach, size + reach, fingerprint.name, fingerprint.variable],
    )
    matches = [
        (other.name != fingerprint.name, distance, font)
        for font, other in ((row[0], _fingerprint(row[1:])) for row in rows if row[0] not in taken)
        if (distance := fingerprint.distance(other)) <= fingerprint.reach(other)
    ]
    return int(min(matches)[-1]) if matches else None


def add_font(db: Connection, family: str, style: str) -> int:
    return db.execute("INSERT INTO fonts VALUES (NULL, ?, ?)", [family, style]).lastrowid or 0


def add_fingerprint(db: Connection, font: int, new: Fingerprint) -> int:
    values = [new.kin, new.name, new.version, new.variable, new.shape]
    same = f"SELECT id FROM fingerprints WHERE font = ? AND ({_FIELDS}) = (?, ?, ?, ?, ?)"
    if row := db.execute(same, [font, *values]).fetchone():
        return int(row[0])
    insert = "INSERT INTO fingerprints VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
    return db.execute(insert, [font, new.size, *values]).lastrowid or 0


def labelled_in_file(db: Connection, path: bytes) -> list[tuple[int, Fingerprint]]:
    """The labelled and collected fonts that this file held when it last could be read."""
    rows = db.execute(
        "SELECT faces.font, kin, name, fingerprints.version, variable, shape FROM files"
        " JOIN faces ON file = files.id JOIN fingerprints ON fingerprint = fingerprints.id"
        f" WHERE path = ? AND {IS_KEPT.format('faces.font')}",
        [path],
    )
    return [(row[0], _fingerprint(row[1:])) for row in rows]


def newer_than(db: Connection, font: int) -> list[tuple[int, str, Fingerprint]]:
    """The faces, each with its file, of the fonts that were added after this one."""
    rows = db.execute(
        "SELECT faces.font, path, kin, name, fingerprints.version, variable, shape FROM files"
        " JOIN faces ON file = files.id JOIN fingerprints ON fingerprint = fingerprints.id"
        " WHERE faces.font > ?",
        [font],
    )
    return [(row[0], os.fsdecode(row[1]), _fingerprint(row[2:])) for row in rows]


def with_outlines(db: Connection, like: Fingerprint) -> set[int]:
    """The fonts of any name that have these shapes."""
    query = f"SELECT font, {_FIELDS} FROM fingerprints WHERE abs(size - ?) <= ?"
    rows = db.execute(query, [like.size, SAME_OUTLINES])
    return {row[0] for row in rows if like.distance(_fingerprint(row[1:])) <= SAME_OUTLINES}


def labels(db: Connection) -> dict[int, dict[str, bool]]:
    by_font: dict[int, dict[str, bool]] = {}
    for font, tag, given in db.execute("SELECT font, tag, given FROM labels ORDER BY font, tag"):
        if not (isinstance(font, int) and isinstance(tag, str) and given in (0, 1)):
            raise DatabaseError("a label is unreadable")
        by_font.setdefault(font, {})[tag] = bool(given)
    return by_font


def set_labels(db: Connection, fonts: Iterable[int], changes: Mapping[str, bool | None]) -> None:
    """None takes a label back."""
    for font in fonts:
        for tag, given in changes.items():
            db.execute("DELETE FROM labels WHERE font = ? AND tag = ?", [font, tag])
            if given is not None:
                db.execute("INSERT INTO labels VALUES (?, ?, ?)", [font, tag, given])
    state.renew(db, "labels")


def all_labelled(db: Connection) -> dict[int, Labelled]:
    """Every font with labels or in a collection, present or not."""
    found, by_font, seats = {}, labels(db), collections.seats(db)
    for font in sorted({*by_font, *seats}):
        names = db.execute("SELECT family, style FROM fonts WHERE id = ?", [font]).fetchone()
        rows = db.execute(f"SELECT {_FIELDS} FROM fingerprints WHERE font = ? ORDER BY id", [font])
        fingerprints = list(map(_fingerprint, rows))
        if not (names and fingerprints and all(isinstance(name, str) for name in names)):
            raise DatabaseError("a labelled font is unreadable")
        family, style = names
        found[font] = Labelled(
            family, style, by_font.get(font, {}), fingerprints, seats.get(font, {})
        )
    return found


def compare(db: Connection, others: Iterable[Labelled]) -> tuple[list[Labelled], Owned]:
    """Those of `others` that have a label or a seat which the library lacks, and the rest."""
    own, lacking, whole = all_labelled(db), [], []
    owners: dict[Fingerprint, set[int]] = {}
    for font, labelled in own.items():
        for fingerprint in labelled.fingerprints:
            owners.setdefault(fingerprint, set()).add(font)
    for other in others:
        same = {font for each in other.fingerprints for font in owners.get(each, ())}
        if holding := {font for font in same if own[font].holds(other)}:
            whole.append((holding, other))
        else:
            lacking.append(other)
    return lacking, whole


def adopt(db: Connection, labelled: Labelled, taken: Container[int] = ()) -> set[int]:
    """Give the labels to the fonts that they belong to. For an unknown font they wait."""
    known = [(each, recognise(db, each, taken)) for each in labelled.fingerprints]
    fonts = {font for _, font in known if font} or {add_font(db, labelled.family, labelled.style)}
    for fingerprint, font in known:
        add_fingerprint(db, font or min(fonts), fingerprint)
    set_labels(db, fonts, labelled.labels)
    return fonts


def adopt_distinct(db: Connection, fonts: Iterable[Labelled], known: Owned | None = None) -> None:
    """Adopt the fonts of another library, which has told them apart. Its order of seats wins."""
    owned = list(known or ())
    taken = {font for owners, _ in owned for font in owners}
    for labelled in fonts:
        owned.append((owners := adopt(db, labelled, taken), labelled))
        taken |= owners
    collections.adopt(db, [(owners, each.seats) for owners, each in owned], first=True)


def drop_unused(db: Connection) -> None:
    """Forget what no file, label or collection needs."""
    labelled = "SELECT font FROM labels UNION SELECT font FROM members"
    db.execute(f"DELETE FROM fonts WHERE id NOT IN (SELECT font FROM faces UNION {labelled})")
    db.execute(
        "DELETE FROM fingerprints WHERE id NOT IN (SELECT fingerprint FROM faces)"
        f" AND font NOT IN ({labelled})"
    )


def _fingerprint(row: Sequence[Any]) -> Fingerprint:
    kin, name, version, variable, shape = row
    texts = all(isinstance(each, str) for each in (kin, name, version))
    if not (texts and isinstance(shape, bytes) and len(shape) == SHAPE_BYTES):
        raise DatabaseError("a fingerprint is unreadable")
    return Fingerprint(kin, name, version, bool(variable), shape)
