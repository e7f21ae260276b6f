"""The searches of a Library."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.lookup import check_unambiguous, listed, named_rows
from fonttag.errors import UsageError
from fonttag.library.shelf import Shelf
from fonttag.paths import AnyPath
from fonttag.search.core import search_catalog, substitutes_for
from fonttag.search.directory import FamilyDirectory
from fonttag.search.likeness import Example
from fonttag.search.pairing import Role
from fonttag.search.parsing.fonts import font_named
from fonttag.search.parsing.words import Words
from fonttag.search.partners import Partners, pair_catalog
from fonttag.search.query import ADVICE, Query
from fonttag.search.results import Results

R = TypeVar("R", bound=Results)

_ONLY_FOLDERS = "The installed fonts are not in the library: `fonttag scan` adds them."


def suggest(shelf: Shelf, query: Query, words: Words) -> Results:
    if query.is_empty:  # said before a first scan, which takes a while
        raise UsageError(f"the query is empty: {ADVICE}")
    shelf.filled()
    return _answer(shelf, query, lambda catalog: search_catalog(catalog, query, words))


def similar(shelf: Shelf, font: AnyPath, query: Query, words: Words) -> Results:
    like = str(font) if _is_lacking_classic(shelf.filled(), font) else _example(shelf, font)
    return _answer(shelf, query, lambda catalog: search_catalog(catalog, query, words, like))


def pair(shelf: Shelf, font: AnyPath, query: Query, words: Words, role: Role | None) -> Partners:
    """A well-known font that the library lacks is represented by its best stand-in."""
    home, notes = shelf.filled(), []
    if _is_lacking_classic(home, font) and (found := substitutes_for(home, str(font), limit=1)):
        example = Example(home, found[0].row)
        notes.append(f"{font} is not in the library: {found[0].name} stands in for it.")
    else:
        example = _example(shelf, font)
    partners = _answer(shelf, query, lambda it: pair_catalog(it, example, query, words, role))
    return replace(partners, notes=(*notes, *partners.notes))


def _is_lacking_classic(catalog: Catalog, font: AnyPath) -> bool:
    if not isinstance(font, str) or os.sep in font or os.path.lexists(font):
        return False
    known = None if named_rows(catalog, font) else font_named(font, FamilyDirectory(catalog))
    return bool(known and known.classic)


def _example(shelf: Shelf, font: AnyPath) -> Example:
    """The face that a FONT stands for, if it names one family."""
    home, rows = shelf.locate(font)
    families = sorted({home.family_names[number] for number in home.family_numbers[rows]})
    if len(families) > 1 and len({face.path for face in home.faces(rows[:50])}) > 1:
        raise UsageError(f"{font} holds several families: name one of {listed(families)}")
    example = Example.among(home, rows)
    if not (home.under(font).any() or example.relatives(home)[rows].all()):
        check_unambiguous(home, rows, str(font))
    return example


def _answer(shelf: Shelf, query: Query, search: Callable[[Catalog], R]) -> R:
    results = shelf.confirmed(search, iter)
    if shelf.flag("installed") or query.within:
        return results
    return replace(results, warnings=(_ONLY_FOLDERS,))
