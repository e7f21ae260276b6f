"""Each kind of Fact: the rows that have it, and the words for it when no font does."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.errors import UsageError
from fonttag.faces.about import EMBEDDINGS, Licence
from fonttag.search.directory import once_a_catalog
from fonttag.search.pairing import series_of
from fonttag.search.parsing.languages import find_language
from fonttag.search.parsing.spelling import split
from fonttag.search.parsing.words import Fact

_YES, _NO = ("yes", "true"), ("no", "false")
_STYLES = ("bold", "italic", "bold-italic", "light", "black", "condensed", "wide")
_WEIGHT_COUNTS = tuple("123456789")
_RIGHTS = ("print", "editable", "installable")


class Filter(NamedTuple):
    mask: Mask
    demand: str
    """It follows "No font"."""


def filter_of(catalog: Catalog, fact: Fact) -> Filter:
    mask, having, lacking = _KINDS[fact.kind](catalog, fact.value)
    return Filter(~mask, lacking) if fact.negated else Filter(mask, having)


_Kind = tuple[Mask, str, str]


def _has(mask: Mask, what: str) -> _Kind:
    return mask, f"has {what}", f"lacks {what}"


def _is(mask: Mask, what: str) -> _Kind:
    return mask, f"is {what}", f"is not {what}"


def _language(catalog: Catalog, asked: str) -> _Kind:
    language = find_language(asked)
    return _has(catalog.writes(language.letters), f"the letters of {language.name}")


def _letters(catalog: Catalog, asked: str) -> _Kind:
    return _has(catalog.writes(asked), f"the characters {asked}")


def _feature(catalog: Catalog, asked: str) -> _Kind:
    masks = [catalog.has_feature(tag) for tag in asked.split("|")]
    if "tnum" in asked.split("|"):
        masks.append(catalog.where("tabular", bool))
    return _has(np.logical_or.reduce(masks), f"the feature {asked.replace('|', ' or ')}")


def _variable(catalog: Catalog, asked: str) -> _Kind:
    if asked not in _YES + _NO:
        raise UsageError(f"write variable:yes or variable:no, not variable:{asked}")
    if asked in _YES:
        return catalog.variable, "is variable", "is static"
    return ~catalog.variable, "is static", "is variable"


def _name(catalog: Catalog, asked: str) -> _Kind:
    parts, named = split(asked), np.zeros(len(catalog.family_names), bool)
    found = _bare_names(catalog) if parts else []
    for part in parts:
        found = [each for each in found if part in each[1]]
    named[[number for number, _ in found]] = True
    return _has(named[catalog.family_numbers], f"“{asked}” in its name")


@once_a_catalog
def _bare_names(catalog: Catalog) -> list[tuple[int, str]]:
    """Each name of each family, with its number. A half-typed name asks for them at every key."""
    others = catalog.families.other_names
    return [
        (number, "".join(split(name)))
        for number, first in enumerate(catalog.family_names)
        for name in (first, *others.get(number, ()))
    ]


def _style(catalog: Catalog, asked: str) -> _Kind:
    style = _one_of(_STYLES, "style", asked)
    mask = getattr(catalog.families, f"has_{style.replace('-', '_')}")[catalog.family_numbers]
    return _has(mask, f"{style.replace('-', ' ')} faces in its family")


def _weights(catalog: Catalog, asked: str) -> _Kind:
    count = int(_one_of(_WEIGHT_COUNTS, "weights", asked))
    mask = (catalog.families.weight_counts >= count)[catalog.family_numbers]
    return mask, f"has {count} or more weights", f"has fewer than {count} weights"


def _matching(catalog: Catalog, asked: str) -> _Kind:
    kind = _one_of(("sans", "serif", "slab"), "matching", asked)
    names = [" ".join(series_of(name)) for name in catalog.family_names]
    series = np.unique(names, return_inverse=True)[1][catalog.family_numbers]
    return _has(np.isin(series, series[catalog.has(kind)]), f"a {kind} in its series")


def _licence(catalog: Catalog, asked: str) -> _Kind:
    """A recognised licence by its name; any other by the font's own words."""
    words, holds = split(asked), _holding(asked)
    if words == ["open"]:
        return _is(catalog.where("licence", lambda its: its.open), "known to have an open licence")
    from fonttag.faces.licences import common_licence

    common = common_licence(asked)

    def matches(licence: Licence) -> bool:
        return common in licence.name.split(", ") if common else holds(str(licence))

    return _has(catalog.where("licence", matches), f"the licence “{common or asked}”")


def _designer(catalog: Catalog, asked: str) -> _Kind:
    return _has(catalog.where("designer", _holding(asked)), f"“{asked}” as its designer")


def _foundry(catalog: Catalog, asked: str) -> _Kind:
    return _has(catalog.where("foundry", _holding(asked)), f"“{asked}” as its foundry")


def _maker(catalog: Catalog, asked: str) -> _Kind:
    return _is(_designer(catalog, asked)[0] | _foundry(catalog, asked)[0], f"by “{asked}”")


def _embedding(catalog: Catalog, asked: str) -> _Kind:
    """A font that has no flags is neither known to allow embedding nor to forbid it."""
    right = _one_of(("yes", "no", *_RIGHTS), "embedding", asked)
    least = EMBEDDINGS.index(right if right in _RIGHTS else "print")
    rights = EMBEDDINGS[:least] if right in _NO else EMBEDDINGS[least:]
    what = f"“{right}” embedding" if right in _RIGHTS else "embedding"
    verb = "forbid" if right in _NO else "allow"
    return _is(catalog.where("embedding", rights.__contains__), f"known to {verb} {what}")


def _collection(catalog: Catalog, asked: str) -> _Kind:
    collection, mask = catalog.collection(asked), np.zeros(len(catalog), bool)
    mask[collection.rows] = True
    return _is(mask, f"in the collection “{collection.name}”")


def _holding(asked: str) -> Callable[[str], bool]:
    """A test that a text holds all these words, in any letter case and spacing."""
    parts = split(asked)
    return lambda text: bool(parts) and all(map("".join(split(text)).__contains__, parts))


def _one_of(choices: Iterable[str], kind: str, asked: str) -> str:
    if (choice := "-".join(split(asked))) not in choices:
        raise UsageError(f"there is no {kind}:{asked}; choose from {', '.join(choices)}")
    return choice


_KINDS: dict[str, Callable[[Catalog, str], _Kind]] = {
    "lang": _language,
    "letters": _letters,
    "feature": _feature,
    "variable": _variable,
    "name": _name,
    "style": _style,
    "weights": _weights,
    "matching": _matching,
    "licence": _licence,
    "designer": _designer,
    "foundry": _foundry,
    "by": _maker,
    "embedding": _embedding,
    "collection": _collection,
}
