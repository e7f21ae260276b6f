"""Facts as filters: what a face can write, where it lies, what it is called."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.catalog.lookup import find_rows
from fonttag.errors import UsageError
from fonttag.search.parsing.languages import find_language
from fonttag.search.parsing.spelling import nearest, split
from fonttag.search.parsing.words import Fact, Words
from fonttag.search.query import Query

LONGEST_TEXT = 10_000
_YES, _NO = ("yes", "true"), ("no", "false")


def facts_of(query: Query, words: Words) -> Iterator[Fact]:
    """The filters among a query's fields, but for `within` and `text`."""
    if query.lang is not None:
        yield Fact("lang", query.lang)
    if query.variable is not None:
        yield Fact("variable", "yes" if query.variable else "no")
    if query.name is not None:
        yield Fact("name", query.name)
    for feature in _listed(query.features):
        yield _feature(str(feature), words)


def folders_of(query: Query) -> list[Path]:
    return [Path(path) for path in _listed(query.within)]


def apply_filters(
    catalog: Catalog, query: Query, facts: Sequence[Fact], allowed: Mask
) -> tuple[Mask, str | None]:
    """The rows that pass and, when none does, which filter took the last of them."""
    masks = [(_mask(catalog, fact) ^ fact.negated, _demand(fact)) for fact in facts]
    if folders := folders_of(query):
        inside = np.zeros(len(catalog), bool)
        inside[[row for folder in folders for row in find_rows(catalog, folder)]] = True
        masks.insert(0, (inside, f"lies in {' or '.join(map(str, folders))}"))
    if query.text:
        if len(query.text) > LONGEST_TEXT:
            raise UsageError(f"the text is longer than {LONGEST_TEXT:,} characters")
        masks.append((catalog.writes(query.text), "can write the text"))
    for count, (mask, _) in enumerate(masks, 1):
        allowed = allowed & mask
        if not allowed.any():
            return allowed, f"No font {' and '.join(demand for _, demand in masks[:count])}."
    return allowed, None


def _listed(values: Sequence[str | Path] | Path) -> Sequence[str | Path]:
    return [values] if isinstance(values, str | Path) else values


def _mask(catalog: Catalog, fact: Fact) -> Mask:
    mask: Mask
    if fact.kind == "lang":
        mask = catalog.writes(find_language(fact.value).letters)
    elif fact.kind == "feature":
        mask = np.logical_or.reduce([catalog.has_feature(tag) for tag in fact.value.split("|")])
    elif fact.kind == "variable":
        if fact.value not in _YES + _NO:
            raise UsageError(f"write variable:yes or variable:no, not {fact}")
        mask = catalog.variable == (fact.value in _YES)
    else:
        parts = split(fact.value)
        names = ("".join(split(name)) for name in catalog.family_names)
        named = [bool(parts) and all(part in name for part in parts) for name in names]
        mask = np.array(named, bool)[catalog.family_numbers]
    return mask


def _demand(fact: Fact) -> str:
    if fact.kind == "variable":
        return "is variable" if (fact.value in _YES) != fact.negated else "is static"
    verb = "lacks" if fact.negated else "has"
    if fact.kind == "lang":
        return f"{verb} the letters of {find_language(fact.value).name}"
    if fact.kind == "feature":
        return f"{verb} the feature {fact.value.replace('|', ' or ')}"
    return f"{verb} “{fact.value}” in its name"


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
