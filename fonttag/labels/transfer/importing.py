"""Give the labels of a file to the fonts that they belong to."""

import logging
from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from sqlite3 import Connection

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.lookup import check_unambiguous, find_rows, listed
from fonttag.errors import UsageError
from fonttag.faces.names import face_key, family_key, kin_key, typed_name
from fonttag.labels.labelling import respelt
from fonttag.labels.transfer.entries import LabelRow, blaming, read_entries
from fonttag.labels.transfer.exchange import ImportReport
from fonttag.paths import spellings
from fonttag.storage import collections, fonts
from fonttag.storage.collections import Seat, Seats
from fonttag.storage.database import Database

log = logging.getLogger("fonttag")

_TYPO_LIKENESS = 0.75


def import_labels(database: Database, catalog: Catalog, path: Path) -> ImportReport:
    entries = [replace(each, labels=respelt(catalog, each.labels)) for each in read_entries(path)]
    given: dict[tuple[int, str], tuple[bool, str]] = {}
    seated: list[tuple[set[int], Seats]] = []
    last = max(
        (seat.position for each in entries for seat in each.seats.values() if seat), default=0
    )
    with database.writing(back_up=True) as db:
        known = {*catalog.tags, *(tag for labels in fonts.labels(db).values() for tag in labels)}
        known |= {tag for entry in entries for tag, added in entry.labels.items() if added}
        for position, entry in enumerate(entries, last + 1):
            with blaming(entry.where):
                _check_removed(entry, known)
                exported = bool(entry.fingerprints) and not _is_retyped(db, catalog, entry)
                owners = _label(db, catalog, entry, exported)
                if entry.seats:
                    seated.append((owners, _seats(entry, exported, position)))
                for font in owners:
                    for tag, value in entry.labels.items():
                        first, where = given.setdefault((font, tag), (value, entry.where))
                        if first != value:
                            raise UsageError(f'it contradicts {where} about "{tag}"')
        names = collections.adopt(db, seated)
    owners = {font for font, _ in given}.union(*(its for its, _ in seated))
    waiting = owners.difference(catalog.rows_of_fonts(owners))
    return ImportReport(len(given), len(owners), len(waiting), names)


def _check_removed(entry: LabelRow, known: Collection[str]) -> None:
    for tag in (tag for tag in entry.labels if tag not in known):
        if close := get_close_matches(tag, known, cutoff=_TYPO_LIKENESS):
            raise UsageError(f'there is no tag "{tag}" to remove: did you mean {listed(close)}?')
        if not entry.fingerprints:
            raise UsageError(f'there is no tag "{tag}" to remove')
        # An export may hold corrections to another model's tags, and they must not be lost.
        log.warning('%s: "%s" is no tag here; its removal is kept all the same', entry.where, tag)


def _seats(entry: LabelRow, exported: bool, position: int) -> Seats:
    """A position in any but an exported row was copied along from another font's."""
    typed = Seat(position, whole_family=not (entry.style or entry.path))
    return {name: seat if seat and exported else typed for name, seat in entry.seats.items()}


def _label(db: Connection, catalog: Catalog, entry: LabelRow, exported: bool) -> set[int]:
    """Give the row's labels to its fonts, and return those."""
    if exported:
        names = entry.family, entry.style or ""
        return fonts.adopt(db, fonts.Labelled(*names, entry.labels, entry.fingerprints))
    if entry.fingerprints and not set(_named(catalog, entry)) & set(_in_path(catalog, entry)):
        entry = replace(entry, path="")  # it was copied along with the fingerprint
    owners = set(catalog.font_ids[_rows(catalog, entry)].tolist())
    fonts.set_labels(db, owners, entry.labels)
    return owners


def _is_retyped(db: Connection, catalog: Catalog, entry: LabelRow) -> bool:
    """Whether a person has put another font's name beside the fingerprint."""
    prints, kin = entry.fingerprints, kin_key(entry.family)
    if not entry.family or any(each.name == face_key(entry.name) for each in prints):
        return False
    if named := {*catalog.font_ids[_named(catalog, entry)].tolist()}:
        widened = entry.style == "" and len(named) > 1
        return widened or named.isdisjoint(fonts.recognise(db, each) for each in prints)
    # A nameless font goes by its file's name, and a variable one also by those of its static cuts.
    may_differ = any(
        not each.kin or (each.kin == kin and (each.variable or entry.style is None))
        for each in prints
    )
    return not may_differ or bool(catalog.named("family_keys", family_key(entry.family)))


def _rows(catalog: Catalog, entry: LabelRow) -> list[int]:
    """For a row that was labelled in a spreadsheet: by its names, narrowed by its path and axes."""
    if entry.family:
        rows = _named(catalog, entry) or find_rows(
            catalog, entry.name
        )  # this explains what is wrong
        if in_path := _in_path(catalog, entry):  # a path from another machine says nothing
            rows = sorted({*rows} & {*in_path})
    else:
        rows = _in_file(catalog, entry)
    if not rows:
        raise UsageError(f'{entry.path} does not hold "{entry.name}": correct or empty the path')
    if entry.axes and not entry.fingerprints:
        faces = zip(rows, catalog.faces(rows), strict=True)
        rows = [row for row, f in faces if any(c.axes == entry.axes for c in f.copies)] or rows
    check_unambiguous(catalog, rows, entry.name)
    return rows


def _in_file(catalog: Catalog, entry: LabelRow) -> list[int]:
    rows = find_rows(catalog, Path(entry.path))
    if spellings(entry.path).isdisjoint(map(str, catalog.faces(rows[:1])[0].paths)):
        raise UsageError(f"{entry.path} is not one font file: name a family, or a file in it")
    faces, style = zip(rows, catalog.faces(rows), strict=True), typed_name(entry.style or "")
    return [row for row, face in faces if style in ("", typed_name(face.style))]


def _named(catalog: Catalog, entry: LabelRow) -> list[int]:
    if entry.style:
        return catalog.named("face_keys", face_key(entry.name))
    return catalog.named("family_keys", family_key(entry.family))


def _in_path(catalog: Catalog, entry: LabelRow) -> list[int]:
    return catalog.under(entry.path).nonzero()[0].tolist() if entry.path else []
