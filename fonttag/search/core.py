"""The one search behind every interface. It needs only NumPy and the standard library."""

from dataclasses import replace

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.errors import UsageError
from fonttag.search.directory import FamilyDirectory
from fonttag.search.filters import apply_filters, facts_of
from fonttag.search.likeness import Example
from fonttag.search.parsing.fonts import font_named
from fonttag.search.parsing.languages import find_language
from fonttag.search.parsing.parser import read
from fonttag.search.parsing.reading import ParsedQuery
from fonttag.search.parsing.words import Words
from fonttag.search.query import ADVICE, DEFAULT_LIMIT, Query
from fonttag.search.ranking import Ranking
from fonttag.search.results import DEFAULT_PREVIEW, RankedRows, Results
from fonttag.search.sentences import waive_facts
from fonttag.search.substitutes import Leads

_NEAREST = 5


def search_catalog(
    catalog: Catalog,
    query: Query,
    words: Words | None = None,
    like: int | Example | str | None = None,
    among: Mask | None = None,
) -> Results:
    """Rank the faces for a query. Raises UsageError when the query is wrong.

    `like` is what they should resemble: a row, an Example, or the name of a well-known font, whose
    stand-ins then come first. `among` masks the rows allowed.
    """
    found = rank_catalog(catalog, query, words, like, among)
    matches = found.matches(found.rows, found.scores)
    return Results(matches, found.reading, found.notes, found.preview, found.like)


def rank_catalog(
    catalog: Catalog,
    query: Query,
    words: Words | None = None,
    like: int | Example | str | None = None,
    among: Mask | None = None,
    endless: bool = False,
) -> RankedRows:
    """The same as rows, for paging: an `endless` list does not stop at the default limit."""
    words = words or Words()
    reading = _read(catalog, query, words, like)
    leads = Leads(catalog, reading)
    if like is None or isinstance(like, str):
        example = leads.example
    else:
        example = like if isinstance(like, Example) else Example(catalog, like)
    allowed = ~catalog.families.hidden[catalog.family_numbers] & (True if among is None else among)
    if example:
        allowed = allowed & ~example.relatives(catalog)
    reading, waived = waive_facts(catalog, reading, allowed, list(facts_of(query, words)))
    allowed, obstacle = apply_filters(catalog, query, reading.facts, allowed)
    allowed = allowed & leads.scope()
    ranking = Ranking(catalog, query, reading, example, leads)
    eligible = ranking.eligible(allowed)
    limit = len(catalog) if query.all or endless else DEFAULT_LIMIT
    if not (query.all or reading.sentence or ranking.has_good(allowed)):
        limit = _NEAREST
    rows, scores = ranking.rank(eligible, query.limit or limit)
    notes = (obstacle,) if obstacle else (*waived, *ranking.notes(allowed, rows))
    preview, face = _preview(query, reading), example.face if example else None
    return RankedRows(rows, scores, eligible, reading, notes, preview, face, ranking.matches)


def substitutes_for(catalog: Catalog, name: str, limit: int = 3) -> Results | None:
    """For a font that a document names. None if it is neither in the library nor well known."""
    known = font_named(name, FamilyDirectory(catalog))
    return search_catalog(catalog, Query(limit=limit), like=name) if known else None


def _read(catalog: Catalog, query: Query, words: Words, like: object) -> ParsedQuery:
    if query.limit is not None and query.limit < 1:
        raise UsageError(f"the limit must be 1 or more, not {query.limit}")
    tags = [*catalog.tags, *catalog.user_tags]
    directory, font = FamilyDirectory(catalog), None
    if isinstance(like, str) and not (font := font_named(like, directory)):
        raise UsageError(f"“{like}” is neither in the library nor a well-known font")
    reading = read(query.words, tags, words, directory, query.lang, font)
    reading = replace(reading, facts=(*reading.facts, *facts_of(query, words)))
    if like is None and not (reading.wishes or reading.facts or reading.fonts or query.text):
        raise UsageError(f"the query says nothing of a font: {ADVICE}")
    return reading


def _preview(query: Query, reading: ParsedQuery) -> str:
    languages = (fact.value for fact in reading.facts if fact.kind == "lang" and not fact.negated)
    return query.text or next((find_language(name).sample for name in languages), DEFAULT_PREVIEW)
