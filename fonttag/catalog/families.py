"""Facts of whole families, as arrays that the catalog's `family_numbers` index."""

import json
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.columns import Arrays, Mask, Rows, Texts
from fonttag.faces.styles import BOLD_FROM, CONDENSED_TO, WIDE_FROM

_MANY_WEIGHTS = 5
_LIGHT_TO, _BLACK_FROM = 350, 800
_PLAIN_STYLES = {"Regular": -4, "Bold": -3, "Italic": -2, "Bold Italic": -1}


class Families:
    """Each is worked out when it is first used. Variable axes count, named or not."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays, self._numbers = arrays, arrays["family_numbers"]
        self.hidden: Mask = arrays["hidden_families"]
        """Their names begin with a dot, as those do that the system keeps for itself."""
        reaches: list[NDArray[np.float32]] = list(arrays["reaches"])
        self._lightest, self._heaviest, self._narrowest, self._widest = reaches[:4]
        self._upright, self._italic = reaches[4:]
        self._styles: dict[int, tuple[str, ...]] = {}

    def rows(self, family: int) -> Rows:
        order, starts = self._by_family
        return order[starts[family] : starts[family + 1]]

    def styles(self, family: int) -> tuple[str, ...]:
        """The names of its styles, with the four plain ones first."""
        if family not in self._styles:
            copies = self._arrays["first_copies"][self.rows(family)].tolist()
            names = dict.fromkeys(map(Texts(self._arrays, "styles").__getitem__, copies))
            self._styles[family] = tuple(sorted(names, key=lambda name: _PLAIN_STYLES.get(name, 0)))
        return self._styles[family]

    @cached_property
    def has_bold(self) -> Mask:
        """A family whose only weight is bold has nothing to emphasise with, so it is left out."""
        slope = np.where(self._any(self._upright > 0)[self._numbers], self._upright, self._italic)
        return self._any(self._light & (slope > 0)) & self._any(self._heavy & (slope > 0))

    @cached_property
    def has_italic(self) -> Mask:
        """An italic beside an upright of its weight, light or bold."""
        light = self._any(self._light & (self._upright > 0))
        weight = np.where(light[self._numbers], self._light, self._heavy)
        return self._any(weight & (self._upright > 0)) & self._any(weight & (self._italic > 0))

    @cached_property
    def has_bold_italic(self) -> Mask:
        plain = self._any(self._light & (self._upright > 0))
        return plain & self._any(self._heavy & (self._italic > 0))

    @cached_property
    def has_light(self) -> Mask:
        return self._any(self._lightest <= _LIGHT_TO) & self._any(self._heaviest > _LIGHT_TO)

    @cached_property
    def has_black(self) -> Mask:
        return self._any(self._heaviest >= _BLACK_FROM) & self._any(self._lightest < _BLACK_FROM)

    @cached_property
    def has_condensed(self) -> Mask:
        """Beside a wider face. "Roboto Condensed" counts for "Roboto"."""
        return self._kin(self._narrowest <= CONDENSED_TO) & self._kin(self._widest > CONDENSED_TO)

    @cached_property
    def has_wide(self) -> Mask:
        return self._kin(self._widest >= WIDE_FROM) & self._kin(self._narrowest < WIDE_FROM)

    @cached_property
    def weight_counts(self) -> NDArray[np.int64]:
        """How many of the nine hundreds from Thin to Black the family has."""
        hundreds = np.rint([self._lightest / 100, self._heaviest / 100])
        first, last = hundreds.clip(1, 9).astype(np.int16)
        counts = np.zeros(len(self.hidden), np.int64)
        for hundred in range(1, 10):
            counts += self._any((first <= hundred) & (hundred <= last))
        return counts

    @cached_property
    def completeness(self) -> NDArray[np.float32]:
        """From 0 for one style to 1: a quarter each for bold, italic, bold italic and weights."""
        weights = (np.minimum(self.weight_counts, _MANY_WEIGHTS) - 1) / (_MANY_WEIGHTS - 1)
        total = weights + self.has_bold + self.has_italic + self.has_bold_italic
        return np.asarray(total / 4, np.float32)

    @cached_property
    def other_names(self) -> dict[int, list[str]]:
        """For the families that have any."""
        lists = json.loads(f"[{','.join(Texts(self._arrays, 'other_names').all())}]")
        owned = self._arrays["other_names.numbers"]
        families = np.repeat(self._numbers, np.diff(self._arrays["first_copies"]))
        some = np.array(list(map(bool, lists)), bool)[owned]
        names: dict[int, list[str]] = {}
        for family, number in dict.fromkeys(
            zip(families[some].tolist(), owned[some].tolist(), strict=True)
        ):
            known = names.setdefault(family, [])
            known += [name for name in lists[number] if name not in known]
        return names

    @cached_property
    def _by_family(self) -> tuple[Rows, Rows]:
        """The rows of namesakes lie among each other."""
        starts = np.concatenate([[0], np.bincount(self._numbers).cumsum()])
        return np.argsort(self._numbers, kind="stable"), starts

    @cached_property
    def _light(self) -> Mask:
        return self._lightest < BOLD_FROM

    @cached_property
    def _heavy(self) -> Mask:
        return self._heaviest >= BOLD_FROM

    def _any(self, rows: Mask) -> Mask:
        found = np.zeros(len(self.hidden), bool)
        found[self._numbers[rows]] = True
        return found

    def _kin(self, rows: Mask) -> Mask:
        kin = self._arrays["kin_numbers"]
        return np.isin(kin, kin[self._any(rows)], kind="table")
