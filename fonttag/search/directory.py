"""The families of a catalog by their names."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.lookup import named_rows
from fonttag.search.parsing.font_names import cuts, is_style, name_key, name_keys
from fonttag.search.parsing.fonts import Directory
from fonttag.search.parsing.spelling import split

T = TypeVar("T")

_FEWEST_OF_A_SERIES = 2


def once_a_catalog(work: Callable[[Catalog], T]) -> Callable[[Catalog], T]:
    """A dialog searches one catalog at each key, so what loops over its names is kept."""
    done = WeakKeyDictionary[Catalog, T]()

    @wraps(work)
    def kept(catalog: Catalog) -> T:
        if catalog not in done:
            done[catalog] = work(catalog)
        return done[catalog]

    return kept


class FamilyDirectory(Directory):
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    @property
    def names(self) -> list[str]:
        return self._catalog.family_names

    @property
    def keys(self) -> set[str]:
        return _key_set(self._catalog)

    def family(self, key: str) -> tuple[str, list[int]]:
        """Several families may have one name."""
        numbers = [number for number, its in enumerate(_keys(self._catalog)) if its == key]
        return self.names[numbers[0]], self._rows(numbers)

    def otherwise_named(self, text: str) -> tuple[str, list[int]]:
        catalog = self._catalog
        rows = named_rows(catalog, text)
        rows = [row for row in rows if not catalog.families.hidden[catalog.family_numbers[row]]]
        return (catalog.family_names[catalog.family_numbers[rows[0]]] if rows else ""), rows

    def series(self, text: str) -> tuple[str, list[int]]:
        words, names = split(text), self.names
        numbers = [
            n for n in self._holding("".join(words)) if split(names[n])[: len(words)] == words
        ]
        if len(numbers) < _FEWEST_OF_A_SERIES:
            return "", []
        return " ".join(names[numbers[0]].split()[: len(words)]), self._rows(numbers)

    def stand_in(self, name: str) -> list[int]:
        """By a name in the table. Files make "Liberation Sans Narrow" a family or a style."""
        if name.startswith("*"):
            return self.kin(name)
        if (key := name_key(name)) in self.keys:
            return self.family(key)[1]
        family, _, style = name.rpartition(" ")
        if not (is_style(style.lower()) and name_key(family) in self.keys):
            return []
        faces = self._catalog.faces(rows := self.family(name_key(family))[1])
        return [row for row, face in zip(rows, faces, strict=True) if style in face.style]

    def editions(self, name: str) -> list[int]:
        """The rows of "Futura Std" and "ITC Futura", for Futura."""
        key, keys = name_key(name), _keys(self._catalog)

        def is_edition(number: int) -> bool:
            return any(
                left == key and not any(map(is_style, cut)) for left, cut in cuts(keys[number])
            )

        return self._rows(filter(is_edition, self._holding(key)))

    def kin(self, name: str) -> list[int]:
        """The rows of "Roboto Mono" and "Roboto Serif", for Roboto."""
        words, holding = f" {' '.join(split(name))} ", self._holding(name_key(name))
        return self._rows(n for n in holding if words in f" {' '.join(split(self.names[n]))} ")

    def _holding(self, key: str) -> list[int]:
        return [number for number, its in enumerate(_keys(self._catalog)) if key in its]

    def _rows(self, numbers: Iterable[int]) -> list[int]:
        return [row for number in numbers for row in self._catalog.families.rows(number).tolist()]


@once_a_catalog
def _keys(catalog: Catalog) -> list[str]:
    keys = name_keys(catalog.family_names)
    for number in np.flatnonzero(catalog.families.hidden):
        keys[number] = ""
    return keys


@once_a_catalog
def _key_set(catalog: Catalog) -> set[str]:
    return set(_keys(catalog)) - {""}
