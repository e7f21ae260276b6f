"""Keep files that were moved or deleted since the last scan out of the answers."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from os.path import exists

import numpy as np

from fonttag.catalog import Catalog, Mask
from fonttag.search.results import Match, Results

_NOTE = "Fonts that have been moved or deleted are left out: `fonttag scan` finds the moved ones."


def of_present_files(catalog: Catalog, search_among: Callable[[Mask | None], Results]) -> Results:
    """The whole library is looked at only once an answer's file proves to be gone."""
    is_there = cache(exists)
    results = search_among(None)
    if all(is_there(str(match.path)) for match in results):
        return results
    results = search_among(present_rows(catalog, is_there))
    matches = tuple(with_present_copies(match, is_there) for match in results)
    return replace(results, matches=matches, notes=(*results.notes, _NOTE))


def present_rows(catalog: Catalog, is_there: Callable[[str], bool] = exists) -> Mask:
    present = np.zeros(len(catalog), bool)
    present[[row for row, path, *_ in catalog.all_copies() if is_there(path)]] = True
    return present


def with_present_copies(match: Match, is_there: Callable[[str], bool] = exists) -> Match:
    copies = tuple(copy for copy in match.copies if is_there(str(copy.path)))
    paths = tuple(path for path in match.paths if is_there(str(path)))
    return replace(match, **vars(copies[0]), copies=copies, paths=paths)
