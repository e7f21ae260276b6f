"""What a request takes for granted: "sans" is no condensed italic, and is made for Latin."""

import re
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.faces.styles import CONDENSED_TO
from fonttag.search.directory import once_a_catalog
from fonttag.search.likeness import Example
from fonttag.search.ordering import LATIN
from fonttag.search.pairing import Pairing
from fonttag.search.parsing.classes import CLASS_OF
from fonttag.search.parsing.reading import ParsedQuery
from fonttag.search.query import Query

_TEXT_KINDS = {"text", "monospace", "rounded", *CLASS_OF}
_FREE_KINDS = {"display", "script", "handwritten", "blackletter"}
# Cuts that nobody means by "sans" or "slab", the tags that invite each, and its cost.
_SPECIAL_CUTS = [
    ("condensed", "", 0.2),
    ("wide", "monospace", 0.2),
    ("all-caps small-caps", "glyphic", 0.3),
    ("reverse-contrast western", "woodtype tuscan", 0.4),
    ("italic", "", 0.3),
]
_NOTO_FOR_LATIN = re.compile(r"Noto (Sans|Serif)( (Display|Mono|\w*Condensed))*")
_COMPANION = 0.65


def expectedness(
    catalog: Catalog, query: Query, reading: ParsedQuery, example: Example | None
) -> NDArray[np.floating]:
    """For each row 1, or less if it has a speciality which the query does not call for."""
    factors = np.ones(len(catalog))
    if query.all or query.faces:
        return factors
    if not example:
        factors *= _ordinariness(catalog, reading.wanted)
    elif reading.wishes and not isinstance(example, Pairing):
        factors *= _ordinariness(catalog, [*reading.wanted, *example.face.own_tags])
    likes_a_companion = example and _companions(example.catalog)[example.row]
    if not (names_letters(query, reading) or likes_a_companion):
        factors[_companions(catalog)] *= _COMPANION
    return factors


def names_letters(query: Query, reading: ParsedQuery) -> bool:
    return bool(query.text) or any(fact.kind in ("lang", "letters") for fact in reading.facts)


def _ordinariness(catalog: Catalog, wanted: Collection[str]) -> NDArray[np.floating]:
    """Who asks for a kind of text face means its upright of normal width."""
    factors = np.ones(len(catalog))
    if wanted and (_TEXT_KINDS.isdisjoint(wanted) or _FREE_KINDS & set(wanted)):
        return factors
    declared = {"condensed": catalog.widths <= CONDENSED_TO, "italic": catalog.italics}
    for looks, inviting, cost in _SPECIAL_CUTS:
        if set(f"{looks} {inviting}".split()).isdisjoint(wanted):
            has = np.any([catalog.has(tag) for tag in looks.split()], axis=0)
            factors *= 1 - cost * (has | declared.get(looks, False))
    if "text" in wanted and {"bold", "black", "light", "thin"}.isdisjoint(wanted):
        # A heavier cut of a spindly design reads better, but has no bold of its own to go with it.
        factors *= 1 - 0.2 * np.minimum(abs(catalog.weights - 400) / 200, 1)
    return factors


@once_a_catalog
def _companions(catalog: Catalog) -> Mask:
    """The faces whose Latin is only there to go with another script."""
    notos = [
        number
        for number, name in enumerate(catalog.family_names)
        if name.startswith("Noto ") and not _NOTO_FOR_LATIN.fullmatch(name)
    ]
    for_another = np.isin(catalog.family_numbers, notos) | catalog.writes("日")
    mask: Mask = for_another & (catalog.scripts == LATIN)
    return mask
