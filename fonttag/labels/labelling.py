"""The user's own tags and corrections."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import TypeVar

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.lookup import check_unambiguous, find_rows, listed
from fonttag.errors import UsageError
from fonttag.faces.face import Face
from fonttag.faces.names import face_key, family_key, typed_name
from fonttag.faces.tag import stored_form
from fonttag.paths import AnyPath
from fonttag.storage import fonts, succession
from fonttag.storage.database import Database
from fonttag.storage.succession import LostLabels

T = TypeVar("T")
Tags = str | Iterable[str]
"""Several tags, or a string of them with commas between."""


def parse_tags(tags: Tags) -> list[str]:
    texts = [tags] if isinstance(tags, str) else tags
    parts = (part for text in texts for part in re.split("[,;]", text) if part.strip())
    return list(dict.fromkeys(map(stored_form, parts)))


def label_changes(add: Tags, remove: Tags, reset: Tags = ()) -> dict[str, bool | None]:
    changes: dict[str, bool | None] = {}
    for tags, given in ((add, True), (remove, False), (reset, None)):
        for tag in parse_tags(tags):
            if changes.setdefault(tag, given) is not given:
                raise UsageError(f'the tag "{tag}" cannot be both added and taken away')
    return changes


def rows_of(catalog: Catalog, font: AnyPath | Face | Sequence[Face]) -> list[int]:
    """Raises UsageError if there are none, or if different fonts share the name."""
    if isinstance(font, Face):
        return [_row_of(catalog, font)]
    if not isinstance(font, str | os.PathLike):
        return [_row_of(catalog, face) for face in font]
    rows = find_rows(catalog, font)
    if not catalog.under(font).any():
        check_unambiguous(catalog, rows, str(font))
    return rows


def store_labels(
    database: Database,
    catalog: Catalog,
    font: AnyPath | Sequence[Face],
    changes: Mapping[str, bool | None],
) -> None:
    rows, changes = rows_of(catalog, font), respelt(catalog, changes)
    _check_known(catalog, changes)
    with database.writing(back_up=True) as db:
        fonts.set_labels(db, catalog.fonts_of(rows), dict.fromkeys(changes))  # a face's subsets
        fonts.set_labels(db, catalog.font_ids[rows].tolist(), changes)


def hand_over(database: Database, catalog: Catalog, old: str, font: AnyPath) -> None:
    """One face takes the labels of one lost font; in families, each style takes its own."""
    rows = rows_of(catalog, font)
    heirs = list(zip(catalog.font_ids[rows].tolist(), catalog.faces(rows), strict=True))
    with database.writing(back_up=True) as db:
        lost = _lost_called(succession.lost_labels(db), old)
        pairs = [
            (each.number, heir)
            for each in lost
            for heir, face in heirs
            if len(lost) == len(heirs) == 1 or typed_name(each.style) == typed_name(face.style)
        ]
        if not pairs:
            raise UsageError(f'"{old}" and "{font}" share no style: name one style of each')
        for number, heir in pairs:
            succession.hand_on(db, number, heir)


def respelt(catalog: Catalog, changes: Mapping[str, T]) -> dict[str, T]:
    """To a search "hand-written" is the model's "handwritten", so it is to a label too."""
    known = {tag.replace("-", ""): tag for tag in catalog.tags}
    return {known.get(tag.replace("-", ""), tag): given for tag, given in changes.items()}


def _row_of(catalog: Catalog, face: Face) -> int:
    rows, place = catalog.under(face.path).nonzero()[0].tolist(), (face.path, face.index, face.axes)
    for row, other in zip(rows, catalog.faces(rows), strict=True):
        if place in [(copy.path, copy.index, copy.axes) for copy in other.copies]:
            return int(row)
    raise UsageError(f"{face.name} is no longer in the library")


def _lost_called(lost: list[LostLabels], name: str) -> list[LostLabels]:
    found = (
        [each for each in lost if str(each.number) == name]
        or [each for each in lost if family_key(each.family) == family_key(name)]
        or [each for each in lost if face_key(each.name) == face_key(name)]
    )
    if not found:
        raise UsageError(f'no lost labels are of "{name}": `fonttag label --lost` lists them')
    if len({face_key(each.name) for each in found}) < len(found):
        numbers = listed([str(each.number) for each in found])
        raise UsageError(f'different lost fonts are called "{name}": choose by number, {numbers}')
    return found


def _check_known(catalog: Catalog, changes: Mapping[str, bool | None]) -> None:
    """Any tag can be added, but taking away one that nothing has is a slip."""
    known = {*catalog.tags, *(tag for labels in catalog.labels.values() for tag in labels)}
    for tag in (tag for tag, given in changes.items() if not given and tag not in known):
        close = get_close_matches(tag, known)
        hint = f": did you mean {listed(close)}?" if close else ""
        raise UsageError(f'there is no tag "{tag}"{hint}')
