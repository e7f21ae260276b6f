"""Look through a whole catalog: any query or none, narrowed by facets, a page at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.catalog.columns import Rows
from fonttag.errors import UsageError
from fonttag.search import ordering
from fonttag.search.completing import Completer
from fonttag.search.core import rank_catalog
from fonttag.search.facets import Counts, Facets, Ranges
from fonttag.search.parsing.languages import find_language
from fonttag.search.parsing.reading import ParsedQuery
from fonttag.search.parsing.words import Words
from fonttag.search.query import Query
from fonttag.search.results import DEFAULT_PREVIEW, Match, RankedRows

Order = Literal["best", "name", "styles"]

# Without a query the kinds take turns, each as often as its number says.
_SHARES = {"monospace": 0.5, "script": 1, "slab": 0.7, "display": 1.5, "serif": 3, "sans": 3}
_LEADERS, _CLAN_WAIT = 300, 8
_CLEAR = 0.7


@dataclass(frozen=True)
class Selection:
    words: str = ""
    """As for `suggest`, but they may be none, and the last may be half typed."""
    having: tuple[str, ...] = ()
    """The ids of facets, or `lang:` and a language. A face must have them all."""
    ranges: Ranges = field(default_factory=dict)
    text: str = ""
    """Families that cannot write it come last."""
    writing: bool = False
    """They are left out."""
    order: Order = "best"


@dataclass(frozen=True)
class Listing:
    """One face of each family that answers."""

    rows: Rows
    scores: NDArray[np.float64]
    found: RankedRows
    """The answer to the words alone, with their `reading`, `notes` and `like`."""
    preview: str

    def __len__(self) -> int:
        return len(self.rows)

    def page(self, start: int, count: int) -> tuple[Match, ...]:
        part = slice(start, start + count)
        return self.found.matches(self.rows[part], self.scores[part])


class Browser:
    """Keep one for as long as its catalog: it holds what each key would else work out again."""

    def __init__(self, catalog: Catalog, words: Words | None = None) -> None:
        self.catalog, self.words = catalog, words or Words()
        self._facets, self._completer = Facets(catalog), Completer(catalog, self.words)
        self._find: Callable[[str], tuple[str, RankedRows]] = lru_cache(4)(self._first_answer)

    def browse(self, selection: Selection) -> Listing:
        """Raises UsageError when the selection is wrong."""
        if selection.order not in get_args(Order):
            raise UsageError(f"the order is one of {', '.join(get_args(Order))}")
        words, found = self._find(selection.words)
        allowed = self._allowed(selection, found) & self._facets.within(selection.ranges)
        ranked = found.rows, found.scores
        if not words:
            ranked = self._tour(allowed, selection.having)
        elif not allowed[found.rows].all():  # another face may now stand for its family
            query = Query(words, limit=len(self.catalog))
            again = rank_catalog(self.catalog, query, self.words, among=allowed)
            ranked = again.rows, again.scores
        if words != selection.words and words.startswith("name:"):  # "robo" means Roboto first
            families = self.catalog.family_numbers[ranked[0]].tolist()
            order = np.argsort(
                self._completer.words_to_go(selection.words, families), kind="stable"
            )
            ranked = ranked[0][order], ranked[1][order]
        return Listing(*self._ordered(ranked, selection), found, _preview(selection, found))

    def count(self, selection: Selection) -> Counts:
        """The families that each facet, and each step of each scale, would leave."""
        allowed = self._allowed(selection, self._find(selection.words)[1])
        return self._facets.count(allowed, selection.ranges)

    @cached_property
    def style_counts(self) -> NDArray[np.intp]:
        """For each row, the number of faces in its family."""
        return np.bincount(self.catalog.family_numbers)[self.catalog.family_numbers]

    def _first_answer(self, typed: str) -> tuple[str, RankedRows]:
        refusal = UsageError()
        for words in self._completer.guesses(typed):
            if not words.strip():
                return "", self._everything
            try:
                return words, rank_catalog(self.catalog, Query(words), self.words, endless=True)
            except UsageError as error:
                refusal = error
        raise refusal

    def _allowed(self, selection: Selection, found: RankedRows) -> Mask:
        allowed = found.eligible & self._facets.having(selection.having)
        if len(found.rows):  # where no font is a good match, only the nearest are listed
            numbers = self.catalog.family_numbers
            allowed &= np.isin(numbers, numbers[found.rows], kind="table")
        return allowed & self.catalog.writes(selection.text) if selection.writing else allowed

    def _tour(self, allowed: Mask, having: Iterable[str]) -> ordering.Ranked:
        rows = np.flatnonzero(allowed)
        ranked = rows, self._merit[self.catalog.family_numbers[rows]]
        ranked = ordering.best_of_families(self.catalog, ranked, self._plainness[rows])
        ranked = ordering.best_first(ranked)
        for tag in (facet[len("tag:") :] for facet in having if facet.startswith("tag:")):
            ranked = ordering.put_behind(ranked, self.catalog.scores(tag)[ranked[0]] < _CLEAR)
        return ranked

    def _ordered(self, ranked: ordering.Ranked, selection: Selection) -> ordering.Ranked:
        rows, scores = ranked
        if selection.order == "best":
            order = np.arange(len(rows))
            if selection.text:
                order = np.argsort(~self.catalog.writes(selection.text)[rows], kind="stable")
        else:  # the catalog's rows are in the order of their names
            order = np.lexsort([rows, -self.style_counts[rows] * (selection.order == "styles")])
        return rows[order], scores[order]

    @cached_property
    def _everything(self) -> RankedRows:
        def matches(rows: Rows, scores: Iterable[float]) -> tuple[Match, ...]:
            each = zip(self.catalog.faces(rows), scores, rows.tolist(), strict=True)
            return tuple(Match.of(face, score, row=row) for face, score, row in each)

        shown = ~self.catalog.families.hidden[self.catalog.family_numbers]
        rows = np.flatnonzero(shown)
        return RankedRows(
            rows, np.ones(len(rows)), shown, ParsedQuery(), (), DEFAULT_PREVIEW, None, matches
        )

    @cached_property
    def _plainness(self) -> NDArray[np.float64]:
        return ordering.plainness(self.catalog, np.arange(len(self.catalog))).astype(float)

    @cached_property
    def _merit(self) -> NDArray[np.float64]:
        """For each family, from 1 down. The fullest families of each kind lead."""
        catalog, every = self.catalog, np.arange(len(self.catalog))
        rows, plainness = ordering.best_of_families(
            catalog, (every, self._plainness), self._plainness
        )
        extras = sum(catalog.has_feature(tag)[rows] for tag in ("kern", "liga", "smcp", "onum"))
        fullness = catalog.families.completeness[catalog.family_numbers[rows]] + extras / 8
        rows = ordering.best_first((rows, (1 + fullness) * plainness))[0]
        kinds = np.array([*(catalog.has(kind)[rows] for kind in _SHARES), rows >= 0]).argmax(axis=0)
        turns = np.empty(len(rows))
        for kind, share in enumerate([*_SHARES.values(), 0.5]):
            turns[kinds == kind] = (np.arange(np.count_nonzero(kinds == kind)) + 0.5) / share
        clans = Counter[str]()
        for place in np.argsort(turns)[:_LEADERS]:  # "Lexend Deca" waits until "Lexend" is past
            clan = catalog.family_names[catalog.family_numbers[rows[place]]].partition(" ")[0]
            turns[place] += _CLAN_WAIT * clans[clan]
            clans[clan] += 1
        ranked = ordering.best_first((rows, 1 / (1 + turns)))
        ranked = ordering.put_behind(ranked, ordering.repeats(catalog, ranked))
        for behind in (
            ordering.not_for_text(catalog),
            catalog.scripts != ordering.LATIN,
            catalog.pictures,
        ):
            ranked = ordering.put_behind(ranked, behind[ranked[0]])
        merit = np.zeros(len(catalog.family_names))
        merit[catalog.family_numbers[ranked[0]]] = np.linspace(1, 0, len(rows), endpoint=False)
        return merit


def _preview(selection: Selection, found: RankedRows) -> str:
    languages = [facet[len("lang:") :] for facet in selection.having if facet.startswith("lang:")]
    return selection.text or (find_language(languages[0]).sample if languages else found.preview)
