"""The families of a catalog by their names."""

from collections.abc import Callable, Mapping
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
    def keys(self) -> Mapping[str, int]:
        return _numbers(self._catalog)

    def family(self, key: str) -> tuple[str, list[int]]:
        """Several families may have one name."""
        names, first = self._catalog.family_names, self.keys[key]
        numbers = [number for number, its in enumerate(_keys(self._catalog)) if its == key]
        return names[first], self._rows(numbers)

    def otherwise_named(self, text: str) -> tuple[str, list[int]]:
        catalog = self._catalog
        rows = named_rows(catalog, text)
        rows = [row for row in rows if not catalog.families.hidden[catalog.family_numbers[row]]]
        return (catalog.family_names[catalog.family_numbers[rows[0]]] if rows else ""), rows

    def stand_in(self, name: str) -> list[int]:
        """Some files make "Liberation Sans Narrow" a family, and others a style."""
        if (key := name_key(name)) in self.keys:
            return self.family(key)[1]
        family, _, style = name.rpartition(" ")
        if not (is_style(style.lower()) and name_key(family) in self.keys):
            return []
        faces = self._catalog.faces(rows := self.family(name_key(family))[1])
        return [row for row, face in zip(rows, faces, strict=True) if style in face.style]

    def editions(self, name: str) -> list[int]:
        """The rows of "Futura Std" and "ITC Futura", for Futura."""
        key = name_key(name)
        return self._rows(
            [
                number
                for number, its in enumerate(_keys(self._catalog))
                if key in its
                and any(left == key and not any(map(is_style, cut)) for left, cut in cuts(its))
            ]
        )

    def kin(self, name: str) -> list[int]:
        """The rows of "Roboto Mono" and "Roboto Serif", for Roboto."""
        key, words, names = name_key(name), f" {' '.join(split(name))} ", self._catalog.family_names
        holding = (number for number, its in enumerate(_keys(self._catalog)) if key in its)
        return self._rows([n for n in holding if words in f" {' '.join(split(names[n]))} "])

    def _rows(self, numbers: list[int]) -> list[int]:
        return [row for number in numbers for row in self._catalog.families.rows(number).tolist()]


@once_a_catalog
def _keys(catalog: Catalog) -> list[str]:
    keys = name_keys(catalog.family_names)
    for number in np.flatnonzero(catalog.families.hidden):
        keys[number] = ""
    return keys


@once_a_catalog
def _numbers(catalog: Catalog) -> dict[str, int]:
    return {key: number for number, key in enumerate(_keys(catalog)) if key}
