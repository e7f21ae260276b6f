"""The ways to narrow a catalog, and how many families each would leave."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.errors import UsageError
from fonttag.search.filters import apply_filters
from fonttag.search.parsing.words import Fact
from fonttag.search.query import Query

SCALES = {
    "weight": (0.05, 0.08, 0.11, 0.145, 0.18, 0.215, 0.25, 0.3),
    "width": (0.5, 0.58, 0.65, 0.71, 0.77, 0.84, 0.92, 1.02),
    "contrast": (1.15, 1.3, 1.55, 1.9, 2.3, 2.8, 3.4, 4.2),
    "x_height": (0.5, 0.58, 0.63, 0.67, 0.71, 0.75, 0.8, 0.9),
}
"""For each column of `Catalog.proportions`, where its steps from 1 to 9 meet."""
STEPS = 9
Ranges = Mapping[str, tuple[int, int]]
"""The first and the last step that is wanted of a scale."""

_FEATURES = {
    "feature:smcp": "small caps",
    "feature:onum": "old-style figures",
    "feature:tnum": "tabular figures",
    "feature:frac": "fractions",
    "feature:zero": "slashed zero",
    "feature:liga": "ligatures",
    "feature:dlig": "rare ligatures",
    "feature:salt|ss01": "alternates",
    "feature:swsh|cswh": "swashes",
    "feature:case": "case forms",
    "feature:kern": "kerning",
}
_FAMILIES = {
    "variable:yes": "variable",
    "style:bold": "has a bold",
    "style:italic": "has an italic",
    "weights:5": "five weights or more",
}
_LICENCES = {"licence:open": "any open licence"} | {
    f"licence:{name.lower()}": name for name in ("OFL", "Apache", "GPL")
}


@dataclass(frozen=True)
class Facet:
    id: str
    """Such as `tag:serif`, `feature:smcp`, `licence:open` or `collection:Wedding`."""
    label: str
    group: str
    """A kind of tag, or own, collection, family, feature or licence."""
    meaning: str = ""


@dataclass(frozen=True)
class Counts:
    facets: Mapping[Facet, int]
    """Each that some face of the whole catalog has."""
    scales: Mapping[str, list[int]]
    """For each step. A scale's own range is left out of its counts, as it may be widened."""


class Facets:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._mask = cache(self._mask_of)

    def having(self, ids: Iterable[str]) -> Mask:
        return self._all_of(map(self._mask, ids))

    def within(self, ranges: Ranges) -> Mask:
        for name, (first, last) in ranges.items():
            if name not in SCALES or not 1 <= first <= last <= STEPS:
                raise UsageError(
                    f"{', '.join(SCALES)} go from 1 to {STEPS}: not {name} {first}-{last}"
                )
        steps = ((self._steps[name], *ends) for name, ends in ranges.items())
        return self._all_of((first <= at) & (at <= last) for at, first, last in steps)

    def count(self, rows: Mask, ranges: Ranges) -> Counts:
        scales = {}
        for name, steps in self._steps.items():
            others = rows & self.within({n: ends for n, ends in ranges.items() if n != name})
            met = np.zeros((STEPS + 1, len(self._catalog.family_names)), bool)
            met[steps[others], self._catalog.family_numbers[others]] = True
            scales[name] = [int(np.count_nonzero(families)) for families in met[1:]]
        order = self._by_family[(rows & self.within(ranges))[self._by_family]]
        firsts = np.flatnonzero(np.diff(self._catalog.family_numbers[order], prepend=-1))
        bits = np.unpackbits(
            np.bitwise_or.reduceat(self._bits[order], firsts).view(np.uint8), axis=1
        )
        counts = zip(self._facets, bits.sum(axis=0, dtype=np.int32), self._in_use, strict=False)
        return Counts({facet: int(count) for facet, count, used in counts if used}, scales)

    @cached_property
    def _facets(self) -> list[Facet]:
        return list(_facets_of(self._catalog))

    @cached_property
    def _bits(self) -> NDArray[np.uint64]:
        """A bit for each facet of each row, so that one pass counts them all."""
        packed = np.zeros((-(-len(self._facets) // 64) * 8, len(self._catalog)), np.uint8)
        for number, facet in enumerate(self._facets):
            packed[number // 8] |= self._mask_of(facet.id).view(np.uint8) << 7 - number % 8
        return np.ascontiguousarray(packed.T).view(np.uint64)

    @cached_property
    def _in_use(self) -> NDArray[np.uint8]:
        return np.unpackbits(np.bitwise_or.reduce(self._bits).view(np.uint8))

    @cached_property
    def _by_family(self) -> NDArray[np.intp]:
        return np.argsort(self._catalog.family_numbers, kind="stable")

    @cached_property
    def _steps(self) -> dict[str, NDArray[np.int8]]:
        """0 for what is not known. A face without Latin letters is taken at its word."""
        catalog = self._catalog
        declared = {"weight": catalog.weights / 3400, "width": catalog.widths / 135}
        steps = {}
        for (name, edges), measured in zip(SCALES.items(), catalog.proportions.T, strict=True):
            values = np.where(np.isnan(measured), declared.get(name, np.nan), measured)
            known = ~(np.isnan(values) | catalog.pictures)
            steps[name] = (known * (np.searchsorted(edges, values) + 1)).astype(np.int8)
        return steps

    def _mask_of(self, facet: str) -> Mask:
        catalog, (kind, _, value) = self._catalog, facet.partition(":")
        if kind == "tag":
            return catalog.has(value)
        if kind == "collection":
            return np.isin(np.arange(len(catalog)), catalog.collection(value).rows)
        if kind != "lang" and facet not in _FEATURES | _FAMILIES | _LICENCES:
            raise UsageError(f"there is no filter called “{facet}”")
        return apply_filters(catalog, Query(), [Fact(kind, value)], self._all_of([]))[0]

    def _all_of(self, masks: Iterable[Mask]) -> Mask:
        every = np.ones(len(self._catalog), bool)
        for mask in masks:
            every &= mask
        return every


def _facets_of(catalog: Catalog) -> Iterator[Facet]:
    yield from (Facet(f"collection:{name}", name, "collection") for name in catalog.collections)
    yield from (Facet(f"tag:{name}", name, "own") for name in catalog.user_tags)
    for tag in catalog.tags.values():
        yield Facet(f"tag:{tag.name}", tag.name, tag.kind or "other", tag.meaning)
    for group, labels in (("family", _FAMILIES), ("feature", _FEATURES), ("licence", _LICENCES)):
        yield from (Facet(facet, label, group) for facet, label in labels.items())
