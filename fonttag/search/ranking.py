"""The one ranking behind every interface. It needs only NumPy and the standard library."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from fonttag.catalog import PICTURE_TAGS, Catalog, Mask
from fonttag.columns import Rows
from fonttag.errors import UsageError
from fonttag.search import ordering
from fonttag.search.filters import apply_filters, facts_of, folders_of
from fonttag.search.languages import find_language
from fonttag.search.learned import FEWEST_EXAMPLES
from fonttag.search.likeness import Example
from fonttag.search.query import ADVICE, DEFAULT_LIMIT, Query
from fonttag.search.reading import Reading, read
from fonttag.search.results import PREVIEW, Match, Reason, Results
from fonttag.search.scoring import Scorer
from fonttag.search.words import Words

_LATIN = "Latn"
_TOO_WEAK = 0.1
_GOOD = 0.4
_NEAREST = 3


def search(
    catalog: Catalog,
    query: Query,
    words: Words | None = None,
    like: int | Example | None = None,
    among: Mask | None = None,
) -> Results:
    """Rank the faces for a query. Raises UsageError when the query is wrong.

    `like` is a row or an Example that they should resemble; `among` masks the rows allowed.
    """
    example = like if like is None or isinstance(like, Example) else Example(catalog, like)
    reading = _read(catalog, query, words or Words(), may_be_empty=bool(example))
    allowed = np.ones(len(catalog), bool) if among is None else among
    if example:
        allowed = allowed & ~example.relatives(catalog)
    allowed, obstacle = apply_filters(catalog, query, reading.facts, allowed)
    ranking = _Ranking(catalog, query, reading, example)
    rows, scores = ranking.rank(allowed)
    notes = (obstacle,) if obstacle else tuple(ranking.notes(rows))
    matches, preview = ranking.matches(rows, scores), _preview(query, reading)
    return Results(matches, reading, notes, preview, example.face if example else None)


def _read(catalog: Catalog, query: Query, words: Words, may_be_empty: bool) -> Reading:
    if query.limit is not None and query.limit < 1:
        raise UsageError(f"the limit must be 1 or more, not {query.limit}")
    tags = [*catalog.tags, *catalog.user_tags]
    reading = read(query.words, tags, words, lambda: catalog.family_names)
    reading = replace(reading, facts=(*reading.facts, *facts_of(query, words)))
    if not (may_be_empty or reading.wishes or reading.facts or query.text):
        raise UsageError(f"the query says nothing of a font: {ADVICE}")
    return reading


def _preview(query: Query, reading: Reading) -> str:
    languages = (fact.value for fact in reading.facts if fact.kind == "lang" and not fact.negated)
    return query.text or next((find_language(name).sample for name in languages), PREVIEW)


class _Ranking:
    def __init__(
        self, catalog: Catalog, query: Query, reading: Reading, example: Example | None
    ) -> None:
        self._catalog, self._query, self._reading, self._example = catalog, query, reading, example
        self._scorer = Scorer(catalog, reading.wishes)
        self._likeness = example.likeness(catalog) if example else None
        self._clearness = [self._scorer.clearness(wish) for wish in reading.wishes]

    def rank(self, allowed: Mask) -> ordering.Ranked:
        catalog, query = self._catalog, self._query
        off_topic, weak = self._off_topic(), self._weak()
        limit = query.limit or (len(catalog) if query.all else DEFAULT_LIMIT)
        if not query.all:
            allowed = allowed & ~off_topic
            if (allowed & ~weak).any():
                allowed = allowed & ~weak
            else:
                limit = min(limit, _NEAREST)
        rows = np.flatnonzero(allowed)
        scores = self._scorer.scores(rows) * ~off_topic[rows]
        if self._likeness is not None:
            scores *= self._likeness[rows]
        ranked = rows, scores
        if not query.faces:
            preference = scores if self._example else scores * ordering.plainness(catalog, rows)
            ranked = ordering.best_of_families(catalog, ranked, preference)
        ranked = ordering.best_first(ranked)
        if not (query.all or query.faces):
            ranked = ordering.put_behind(ranked, ordering.twins(catalog, ranked[0]))
        for behind in (self._unreadable(), off_topic):
            ranked = ordering.put_behind(ranked, behind[ranked[0]])
        return ranked[0][:limit], ranked[1][:limit]

    def matches(self, rows: Rows, scores: Iterable[float]) -> tuple[Match, ...]:
        learned = [tag for tag in self._reading.tags if tag not in self._catalog.tags]
        faces = self._catalog.faces(rows, folders_of(self._query))
        matches = []
        for row, score, face in zip(rows.tolist(), scores, faces, strict=True):
            reasons = self._scorer.reasons(row)
            if self._likeness is not None:
                reasons = (Reason("alike", float(self._likeness[row])), *reasons)
            guesses = {tag: float(self._scorer.probability(tag)[row]) for tag in learned}
            tags = {**face.tags, **guesses}
            matches.append(Match.of(face, score, tags=tags, reasons=reasons, row=row))
        return tuple(matches)

    def notes(self, rows: Rows) -> Iterator[str]:
        if not len(rows):
            yield "No font in the library answers this."
            return
        if self._clearness and np.minimum.reduce(self._clearness)[rows].max() < _GOOD:
            pairs = zip(self._reading.wishes, self._clearness, strict=True)
            absent = [wish for wish, clear in pairs if clear.max() < _GOOD]
            asked = " + ".join(wish.name for wish in absent or self._reading.wishes)
            yield f"No good match for “{asked}” in the library: these are only the nearest."
        for tag in self._reading.wanted:
            known = self._catalog.tags.get(tag)
            if known and not known.reliable and any(w.tag == tag for w in self._reading.wishes):
                yield f"“{tag}” is unreliable: the shapes of letters say little about it."
            if not known and (self._catalog.scores(tag) > 0).sum() < FEWEST_EXAMPLES:
                yield f"Give “{tag}” to {FEWEST_EXAMPLES} fonts to find others like them."

    def _weak(self) -> Mask:
        """The faces that plainly miss a wish."""
        weak = np.zeros(len(self._catalog), bool)
        for clearness in self._clearness:
            weak |= clearness < _TOO_WEAK
        return weak

    def _off_topic(self) -> Mask:
        """Fonts of pictures answer only those who ask for pictures, or for their own label."""
        catalog, wanted = self._catalog, self._reading.wanted
        likes_pictures = self._example and self._example.catalog.pictures[self._example.row]
        if likes_pictures or set(wanted) & set(PICTURE_TAGS):
            return np.zeros(len(catalog), bool)
        off_topic = catalog.pictures.copy()
        for row, labels in catalog.labels.items():
            off_topic[row] &= not any(labels.get(tag) for tag in wanted)
        return off_topic

    def _unreadable(self) -> Mask:
        """The faces that cannot write the preview, when no filter has seen to that."""
        catalog, example = self._catalog, self._example
        if self._query.text or any(fact.kind == "lang" for fact in self._reading.facts):
            return np.zeros(len(catalog), bool)
        script = example.catalog.scripts[example.row] if example else _LATIN
        unreadable: Mask = (catalog.scripts != script) & ~catalog.pictures
        return unreadable
