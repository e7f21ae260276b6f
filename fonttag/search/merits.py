"""What makes one family the better choice among those that have the look that was asked for."""

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.catalog.columns import Rows
from fonttag.search.parsing.languages import find_language
from fonttag.search.parsing.reading import ParsedQuery

# The share of its score that a family loses by having a single style.
_ALONE, _ALONE_IN_TEXT, _ALONE_IN_LIKENESS = 0.08, 0.2, 0.01
_UNASKED = 0.65
_FIXED_PITCH = {"monospace", "typewriter", "pixel"}
_REGIONS = {"ja": ["JP"], "ko": ["KR"], "zh hans": ["SC", "CN"], "zh hant": ["TC", "TW", "HK"]}
_EUROPEAN = ("latn", "cyrl", "grek")


def merits(
    catalog: Catalog, rows: Rows, reading: ParsedQuery, by_likeness: bool
) -> NDArray[np.floating]:
    """A factor of up to 1 for each row's score."""
    asked = (fact.value for fact in reading.facts if fact.kind == "lang" and not fact.negated)
    languages = [find_language(each).keys.split(",") for each in asked]
    codes = {key for keys in languages for key in keys}
    unasked = _for_another_region(catalog, rows, codes).astype(int)
    if not all(keys[1].endswith(_EUROPEAN) for keys in languages):
        # A font for every script is judged by its Latin, and is seldom the best for another.
        unasked = unasked + 2 * catalog.writes("ΩЖ")[rows]
    alone = _ALONE_IN_TEXT if "text" in reading.wanted else _ALONE
    if by_likeness:
        alone = _ALONE_IN_LIKENESS
    elif _FIXED_PITCH.isdisjoint(reading.preferred):
        unasked = unasked + catalog.has("monospace")[rows]
    factors: NDArray[np.floating] = (1 - alone * (1 - fullness(catalog, rows))) * _UNASKED**unasked
    return factors


def fullness(catalog: Catalog, rows: Rows) -> NDArray[np.float32]:
    return catalog.families.completeness[catalog.family_numbers[rows]]


def _for_another_region(catalog: Catalog, rows: Rows, languages: set[str]) -> Mask:
    """Japan, Korea and China share characters but not their forms. A name says whose it has."""
    others = {mark for key, marks in _REGIONS.items() if key not in languages for mark in marks}
    numbers, names = catalog.family_numbers[rows], catalog.family_names
    eastern = numbers[catalog.writes("日")[rows]].tolist()
    return np.isin(numbers, [n for n in eastern if names[n].rpartition(" ")[2] in others])
