"""A sentence says much in passing, so its wishes add up as evidence and none is a must."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.catalog.columns import Rows
from fonttag.search.facts import filter_of
from fonttag.search.parsing.reading import ParsedQuery
from fonttag.search.parsing.words import Fact
from fonttag.search.results import Reason
from fonttag.search.scoring import Scorer

_IN_PASSING = 0.1
"""The chance that a word is said of a font that it does not fit."""
_HALF_WEIGHT_AFTER = 5
_MOST_REASONS = 4


def scorer_for(catalog: Catalog, reading: ParsedQuery) -> Scorer:
    if reading.sentence and reading.wishes:
        return _SentenceScorer(catalog, reading)
    return Scorer(catalog, reading.wishes)


def waive_facts(
    catalog: Catalog, reading: ParsedQuery, allowed: Mask, firm: Collection[Fact]
) -> tuple[ParsedQuery, list[str]]:
    """A description without the facts that would leave no font, and a note for each."""
    if not reading.is_description:
        return reading, []
    kept, notes = [], []
    for fact in sorted(reading.facts, key=lambda fact: fact not in firm):
        mask, demand = filter_of(catalog, fact)
        if fact in firm or (allowed & mask).any():
            allowed = allowed & mask
            kept.append(fact)
        else:
            notes.append(f"Left out, as no font that fits the rest {demand}.")
    return replace(reading, facts=tuple(kept)), notes


class _SentenceScorer(Scorer):
    def __init__(self, catalog: Catalog, reading: ParsedQuery) -> None:
        super().__init__(catalog, reading.wishes)
        self._weights = 1 / (1 + np.arange(len(self.wishes)) / _HALF_WEIGHT_AFTER)
        self._drift = np.zeros(len(catalog), np.float32)
        for tag, weight in reading.drift:
            self._drift += weight * np.sqrt(catalog.scores(tag))

    def scores(self, rows: Rows) -> NDArray[np.float64]:
        """Still a geometric mean, but a missed wish costs less the more fonts meet it."""
        total = np.log(self._sobriety()[rows], dtype=float) + self._drift[rows] - self._drift.max()
        for weight, fit in zip(self._weights, self._fits, strict=True):
            floor = _IN_PASSING * float(fit.mean()) + 1e-4
            total += weight * np.log((fit[rows] + floor) / (1 + floor))
        scores: NDArray[np.float64] = np.exp(total / self._weights.sum())
        return scores

    def reasons(self, row: int) -> tuple[Reason, ...]:
        """Those of the first wish, which matters most, and of the best met."""
        first, *others = super().reasons(row)
        best = sorted(others, key=lambda reason: -reason.score)[: _MOST_REASONS - 1]
        return first, *(reason for reason in others if reason in best)
