"""Apply a query's filters, and say which of them left no font."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.catalog.lookup import find_rows
from fonttag.errors import UsageError
from fonttag.search.facts import Filter, filter_of
from fonttag.search.parsing.languages import find_language
from fonttag.search.parsing.spelling import nearest, split
from fonttag.search.parsing.words import Fact, Words
from fonttag.search.query import TEXT_FILTERS, Query

LONGEST_TEXT = 10_000


def facts_of(query: Query, words: Words) -> Iterator[Fact]:
    """The filters among a query's fields, but for `within` and `text`."""
    for kind in TEXT_FILTERS:
        if (value := getattr(query, kind)) is not None:
            yield Fact(kind, value)
    if query.variable is not None:
        yield Fact("variable", "yes" if query.variable else "no")
    for feature in _listed(query.features):
        yield _feature(str(feature), words)


def folders_of(query: Query) -> list[Path]:
    return [Path(path) for path in _listed(query.within)]


def letters_of(query: Query, facts: Sequence[Fact]) -> str:
    """All that the fonts must write: the text, and the letters of the languages."""
    asked = (
        find_language(fact.value).letters if fact.kind == "lang" else fact.value
        for fact in facts
        if fact.kind in ("lang", "letters") and not fact.negated
    )
    return " ".join(filter(None, [query.text, *asked]))


def apply_filters(
    catalog: Catalog, query: Query, facts: Sequence[Fact], allowed: Mask
) -> tuple[Mask, str | None]:
    """The rows that pass and, when none does, which filter took the last of them."""
    if len(query.text or "") > LONGEST_TEXT:
        raise UsageError(f"the text is longer than {LONGEST_TEXT:,} characters")
    masks = [filter_of(catalog, fact) for fact in facts]
    if folders := folders_of(query):
        inside = np.zeros(len(catalog), bool)
        inside[[row for folder in folders for row in find_rows(catalog, folder)]] = True
        masks.insert(0, Filter(inside, f"lies in {' or '.join(map(str, folders))}"))
    # The copy that is named must lie in the folders and have all the letters.
    if (letters := letters_of(query, facts)) and (query.text or folders):
        masks.append(Filter(catalog.writes(letters, folders), "can write the text"))
    for count, (mask, _) in enumerate(masks, 1):
        allowed = allowed & mask
        if not allowed.any():
            return allowed, f"No font {' and '.join(demand for _, demand in masks[:count])}."
    return allowed, None


def _listed(values: Sequence[str | Path] | Path) -> Sequence[str | Path]:
    return [values] if isinstance(values, str | Path) else values


def _feature(asked: str, words: Words) -> Fact:
    """A feature by its everyday name, or else by its four-character tag."""
    for tokens in (split(asked), ["true", *split(asked)]):  # plain "small caps" is a look
        entry = words.find(tokens)
        for part in entry.parts() if entry else ():
            if isinstance(part, Fact) and part.kind == "feature":
                return part
    if len(asked) == len("smcp") and asked.isalnum():
        return Fact("feature", asked.lower())
    choices = ", ".join(nearest(asked.lower(), words.names(meaning="feature:")))
    raise UsageError(f"unknown feature “{asked}”: give a tag such as smcp; nearest: {choices}")
