"""The user's exact, ordered lists of families and faces, as a catalog has them."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fonttag.catalog.columns import Arrays, Texts
from fonttag.errors import UsageError


class Entry(NamedTuple):
    """One place in a collection, as it is stored."""

    fonts: Sequence[int]
    """The library's numbers for a family's styles, or for a face and the updates of it."""
    whole_family: bool
    name: str = ""


Stored = Mapping[str, Sequence[Entry]]


@dataclass(frozen=True)
class Member:
    name: str
    """A family, or a family and style."""
    whole_family: bool
    rows: tuple[int, ...]
    """Its faces in the catalog. There are none while its files are gone or away."""
    fonts: frozenset[int]


@dataclass(frozen=True)
class Collection:
    name: str
    members: tuple[Member, ...]

    @property
    def rows(self) -> list[int]:
        """The faces that are here, in the collection's order."""
        return list(dict.fromkeys(row for member in self.members for row in member.rows))

    @property
    def missing(self) -> list[str]:
        return [member.name for member in self.members if not member.rows]

    def to_json(self) -> dict[str, object]:
        members = [
            {"name": each.name, "whole_family": each.whole_family, "faces": len(each.rows)}
            for each in self.members
        ]
        return {"name": self.name, "faces": len(self.rows), "members": members}


def spelt(names: Iterable[str], typed: str) -> str | None:
    """The name that differs from what was typed only in letter case and spacing."""
    return next((name for name in names if _key(name) == _key(typed)), None)


def known_name(stored: Stored, typed: str) -> str:
    if (name := spelt(stored, typed)) is None:
        hint = f"there is {', '.join(stored)}" if stored else "`fonttag collection add` makes one"
        raise UsageError(f'no collection is called "{typed}": {hint}')
    return name


def members_of(
    entries: Sequence[Entry], arrays: Arrays, family_names: Sequence[str]
) -> tuple[Member, ...]:
    """A whole family has the styles that came later too, unless another family shares its name."""
    font_ids, family_numbers = arrays["font_ids"], arrays["family_numbers"]
    rows = np.isin(font_ids, [font for entry in entries for font in entry.fonts]).nonzero()[0]
    row_of = dict(zip(font_ids[rows].tolist(), rows.tolist(), strict=True))
    namesakes, relatives = Counter(family_names), dict[int, list[int]]()
    for row in np.isin(family_numbers, family_numbers[rows]).nonzero()[0].tolist():
        if namesakes[family_names[family_numbers[row]]] == 1:
            relatives.setdefault(family_numbers[row], []).append(row)

    def called(row: int, whole_family: bool) -> str:
        family: str = family_names[family_numbers[row]]
        style = Texts(arrays, "styles")[arrays["first_copies"][row]]
        return family if whole_family else f"{family} {style}"

    def member(entry: Entry) -> Member:
        own = {row_of[font] for font in entry.fonts if font in row_of}
        if entry.whole_family:
            own.update(*(relatives.get(number, ()) for number in set(family_numbers[list(own)])))
        fonts = frozenset([*entry.fonts, *font_ids[list(own)].tolist()])
        name = called(min(own), entry.whole_family) if own else entry.name
        return Member(name, entry.whole_family, tuple(sorted(own)), fonts)

    return tuple(map(member, entries))


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
