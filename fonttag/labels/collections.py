"""What a person can do to a collection."""

import os
import unicodedata
from collections.abc import Iterable, Sequence

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.collections import Entry, Member
from fonttag.catalog.lookup import find_rows
from fonttag.errors import UsageError
from fonttag.faces.face import Face
from fonttag.faces.names import face_key, family_key
from fonttag.labels.labelling import rows_of
from fonttag.paths import AnyPath

Font = AnyPath | Face
"""A face, a path, or a family with an optional style."""

_MOST_BYTES = 200  # it becomes part of file names


def checked_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name or len(name.encode(errors="replace")) > _MOST_BYTES:
        raise UsageError(f"a collection's name must have 1 to {_MOST_BYTES} bytes")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise UsageError(f"a collection cannot be called {name!r}: it is not all text")
    return name


def entries_for(catalog: Catalog, font: Font, whole_family: bool) -> list[Entry]:
    """A family's name makes one entry. All else makes one for each face."""
    rows = rows_of(catalog, font)
    if whole_family:
        numbers = dict.fromkeys(catalog.family_numbers[rows].tolist())
        return [
            Entry(catalog.font_ids[catalog.family_numbers == n].tolist(), True) for n in numbers
        ]
    fonts = catalog.font_ids[rows].tolist()
    if isinstance(font, str) and rows == catalog.named("family_keys", family_key(font)):
        return [Entry(fonts, True)]
    return [Entry([each], False) for each in fonts]


def fonts_meant(catalog: Catalog, members: Sequence[Member], font: Font | Member) -> set[int]:
    """Those of the members' fonts. A member that is not here goes by the name that it had."""
    if isinstance(font, Member):
        meant = set(font.fonts)
    elif called := [
        m for m in members if face_key(m.name) == face_key(_typed(font)) and not m.rows
    ]:
        meant = {each for member in called for each in member.fonts}
    else:
        # Of the fonts that share a name, the collection may have only one.
        rows = rows_of(catalog, font) if isinstance(font, Face) else find_rows(catalog, font)
        meant = set(catalog.font_ids[rows].tolist())
    if not (meant := meant & {each for member in members for each in member.fonts}):
        raise UsageError(f'"{_typed(font)}" is not in the collection')
    return meant


def as_entries(members: Iterable[Member]) -> list[Entry]:
    return [Entry(sorted(member.fonts), member.whole_family) for member in members]


def without(
    catalog: Catalog, members: Iterable[Member], fonts: set[int], replaced: set[int]
) -> list[Entry]:
    """What is left of a family stays as single faces, less those that updates have `replaced`."""
    entries = []
    for member in members:
        here = catalog.font_ids[list(member.rows)].tolist()
        if member.fonts.isdisjoint(fonts):
            entries += as_entries([member])
        elif not fonts.issuperset(here):
            absent = sorted(member.fonts.difference(here, replaced))
            entries += [Entry([font], False) for font in [*here, *absent] if font not in fonts]
    return entries


def moved(members: Sequence[Member], fonts: set[int], position: int) -> list[Entry]:
    if not 1 <= position <= len(members):
        raise UsageError(f"the position must be from 1 to {len(members)}")
    others = [member for member in members if member.fonts.isdisjoint(fonts)]
    moving = [member for member in members if not member.fonts.isdisjoint(fonts)]
    return as_entries([*others[: position - 1], *moving, *others[position - 1 :]])


def _typed(font: Font | Member) -> str:
    return font.name if isinstance(font, Face | Member) else os.fspath(font)
