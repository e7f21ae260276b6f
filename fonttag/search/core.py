"""The one search behind every interface. It needs only NumPy and the standard library."""

from dataclasses import replace

import numpy as np

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.errors import UsageError
from fonttag.search.filters import apply_filters, facts_of
from fonttag.search.likeness import Example
from fonttag.search.parsing.languages import find_language
from fonttag.search.parsing.reading import ParsedQuery, read
from fonttag.search.parsing.words import Words
from fonttag.search.query import ADVICE, DEFAULT_LIMIT, Query
from fonttag.search.ranking import Ranking
from fonttag.search.results import DEFAULT_PREVIEW, RankedRows, Results

_NEAREST = 5


def search_catalog(
    catalog: Catalog,
    query: Query,
    words: Words | None = None,
    like: int | Example | None = None,
    among: Mask | None = None,
) -> Results:
    """Rank the faces for a query. Raises UsageError when the query is wrong.

    `like` is a row or an Example that they should resemble; `among` masks the rows allowed.
    """
    found = rank_catalog(catalog, query, words, like, among)
    matches = found.matches(found.rows, found.scores)
    return Results(matches, found.reading, found.notes, found.preview, found.like)


def rank_catalog(
    catalog: Catalog,
    query: Query,
    words: Words | None = None,
    like: int | Example | None = None,
    among: Mask | None = None,
    endless: bool = False,
) -> RankedRows:
    """The same as rows, for paging: an `endless` list does not stop at the default limit."""
    example = like if like is None or isinstance(like, Example) else Example(catalog, like)
    reading = _read(catalog, query, words or Words(), may_be_empty=bool(example))
    allowed = np.ones(len(catalog), bool) if among is None else among
    if example:
        allowed = allowed & ~example.relatives(catalog)
    allowed, obstacle = apply_filters(catalog, query, reading.facts, allowed)
    ranking = Ranking(catalog, query, reading, example)
    eligible = ranking.eligible(allowed)
    limit = len(catalog) if query.all or endless else DEFAULT_LIMIT
    if not (query.all or ranking.has_good(allowed)):
        limit = _NEAREST
    rows, scores = ranking.rank(eligible, query.limit or limit)
    notes = (obstacle,) if obstacle else tuple(ranking.notes(allowed, rows))
    preview, face = _preview(query, reading), example.face if example else None
    return RankedRows(rows, scores, eligible, reading, notes, preview, face, ranking.matches)


def _read(catalog: Catalog, query: Query, words: Words, may_be_empty: bool) -> ParsedQuery:
    if query.limit is not None and query.limit < 1:
        raise UsageError(f"the limit must be 1 or more, not {query.limit}")
    tags = [*catalog.tags, *catalog.user_tags]
    reading = read(query.words, tags, words, lambda: catalog.family_names)
    reading = replace(reading, facts=(*reading.facts, *facts_of(query, words)))
    if not (may_be_empty or reading.wishes or reading.facts or query.text):
        raise UsageError(f"the query says nothing of a font: {ADVICE}")
    return reading


def _preview(query: Query, reading: ParsedQuery) -> str:
    languages = (fact.value for fact in reading.facts if fact.kind == "lang" and not fact.negated)
    return query.text or next((find_language(name).sample for name in languages), DEFAULT_PREVIEW)
