"""The searches of a Library."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from fonttag.errors import UsageError
from fonttag.lookup import check_unambiguous, listed
from fonttag.search.core import search
from fonttag.search.likeness import Example
from fonttag.search.query import ADVICE, Options, Query
from fonttag.search.results import Results
from fonttag.search.words import Words
from fonttag.tables import read_text

if TYPE_CHECKING:
    from fonttag.library import Library
    from fonttag.paths import AnyPath
    from fonttag.scanning.report import Progress

_ONLY_FOLDERS = "The installed fonts are not in the library: `fonttag scan` adds them."


def suggest(
    library: Library,
    query: str | Query,
    *,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Results:
    """The best fonts for a query. With an empty library it first scans the installed fonts."""
    query, words = _query(query, options), Words(extra_words(library))
    if query.is_empty:  # said before a first scan, which takes a while
        raise UsageError(f"the query is empty: {ADVICE}")
    library.filled_catalog(progress)
    return _answer(library, query, words, None)


def similar(
    library: Library,
    font: AnyPath,
    query: str | Query = "",
    *,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Results:
    """Other families that look like a font of the library or any font file, and meet the query."""
    words = Words(extra_words(library))
    library.filled_catalog(progress)
    home, rows = library.locate(font)
    families = sorted({home.family_names[number] for number in home.family_numbers[rows]})
    if len(families) > 1 and len({face.path for face in home.faces(rows[:50])}) > 1:
        raise UsageError(f"{font} holds several families: name one of {listed(families)}")
    example = Example.among(home, rows)
    if not (home.under(font).any() or example.relatives(home)[rows].all()):
        check_unambiguous(home, rows, str(font))
    return _answer(library, _query(query, options), words, example)


def _answer(library: Library, query: Query, words: Words, like: Example | None) -> Results:
    results = library.confirmed(lambda catalog: search(catalog, query, words, like), iter)
    if library.has_installed or query.within:
        return results
    return replace(results, notes=(*results.notes, _ONLY_FOLDERS))


def extra_words(library: Library) -> list[str]:
    """The text of the plugins' word files, then of the user's."""
    return list(map(read_text, library.word_files()))


def _query(query: str | Query, options: Options) -> Query:
    return replace(Query(query) if isinstance(query, str) else query, **options)
