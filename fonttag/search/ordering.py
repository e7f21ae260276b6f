"""Put scored faces in the order in which a person wants to meet them."""

import re

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.catalog.columns import Rows
from fonttag.faces.regular import regularity
from fonttag.faces.styles import BOLD_FROM
from fonttag.search.directory import once_a_catalog
from fonttag.search.merits import fullness
from fonttag.search.parsing.font_names import Style

Ranked = tuple[Rows, NDArray[np.float64]]
"""Rows of a catalog, and the score of each."""

LATIN = "Latn"
_REGULAR = Style()
_TWIN_SHARE = 0.85
_TWIN_LIKENESS = 0.985
_MOST_OF_A_CLAN = 2
_REPEATS_AMONG = 300
_SURE = 0.995  # shown as 100%
_MAYBE_SIGNS = 0.15
_READABLE = 0.2
_AFTER_THE_CLAN = re.compile(r"(?<=.)[ _-]|(?<=[a-z])\d")  # Lexend Giga, Corral-Ext, cmr10
_MATHS_NAME = re.compile(r"Math(?![a-z])|\bmath[a-z]*\d")  # but not Mathilde or Aftermath


def plainness(catalog: Catalog, rows: Rows, style: Style = _REGULAR) -> NDArray[np.floating]:
    """1 for a family's face in this style, and less the further a face strays from that.

    What the face declares tells Regular from Medium; its tags help where it declares nothing.
    Kerning tells an OpenType file from its Type 1 twin, which few programs can use.
    """
    weight = catalog.scores("bold" if style.weight >= BOLD_FROM else "regular")[rows]
    looks_plain = weight * abs(catalog.scores("italic")[rows] - (not style.italic))
    weights, widths = catalog.weights[rows] - style.weight, catalog.widths[rows] - style.width
    plain: NDArray[np.floating] = (
        regularity(400 + weights, 100 + widths, catalog.italics[rows] != style.italic)
        * (0.9 + 0.1 * looks_plain)
        * (0.95 + 0.05 * catalog.has_feature("kern")[rows])
    )
    return plain


def best_of_families(catalog: Catalog, ranked: Ranked, preference: NDArray[np.float64]) -> Ranked:
    """The most preferred face of each family, with its own score."""
    rows, scores = ranked
    families = catalog.family_numbers[rows]
    best = np.full(families.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, families, preference)
    tied = np.flatnonzero(preference == best[families])
    chosen = np.sort(tied[np.unique(families[tied], return_index=True)[1]])
    return rows[chosen], scores[chosen]


def best_first(ranked: Ranked) -> Ranked:
    rows, scores = ranked
    order = np.argsort(-scores, kind="stable")
    return rows[order], scores[order]


def by_merit(catalog: Catalog, ranked: Ranked, merits: NDArray[np.floating]) -> Ranked:
    """Hundreds of faces are surely wide. The user's labelled ones lead, then the most readable.

    The rest follow by their score and merit. A face that is passed takes the lower score.
    """
    rows, scores = ranked
    sure = scores >= _SURE
    worth = np.where(sure, 1 + _READABLE * catalog.scores("text")[rows], scores) * merits
    order = np.argsort(-(worth + (sure & np.isin(rows, list(catalog.labels)))), kind="stable")
    return rows[order], np.minimum.accumulate(scores[order])


def led_by(first: Rows, ranked: Ranked) -> Ranked:
    return np.append(first, ranked[0]), np.append(np.ones(len(first)), ranked[1])


def put_behind(ranked: Ranked, behind: Mask) -> Ranked:
    """Move these places to the end. Their scores shrink as far as needed to stay in order."""
    rows, scores = ranked
    if behind.all() or not behind.any():
        return ranked
    front, back = scores[~behind], scores[behind]
    if back[0] > front[-1]:
        back = np.minimum(back * (front[-1] / back[0]), front[-1])
    return np.concatenate([rows[~behind], rows[behind]]), np.concatenate([front, back])


def repeats(catalog: Catalog, ranked: Ranked) -> Mask:
    """The places that add little: a font under a second name, or a third "Lexend" in one list.

    Of faces that look the same, the one with the fullest family stays.
    """
    leaders, scores = ranked[0][:_REPEATS_AMONG], ranked[1][:_REPEATS_AMONG]
    looks = catalog.embeddings[leaders]
    merit = fullness(catalog, leaders) + np.isin(leaders, list(catalog.labels))
    names = (catalog.family_names[number] for number in catalog.family_numbers[leaders])
    clans = np.array([_AFTER_THE_CLAN.split(name)[0] for name in names], str)
    # At [i, j], whether j may stand for i.
    passes = (merit > merit[:, None]) & (scores >= _TWIN_SHARE * scores[:, None])
    stands_for = passes | np.tril(~passes.T, -1)
    twins = (stands_for & (looks @ looks.T >= _TWIN_LIKENESS)).any(axis=1)
    crowding = np.tril((clans[:, None] == clans) & ~twins).sum(axis=1) > _MOST_OF_A_CLAN
    return np.pad(twins | crowding, (0, len(ranked[0]) - len(leaders)))


@once_a_catalog
def not_for_text(catalog: Catalog) -> Mask:
    """Maths fonts, fonts that may be signs, and bare alphabets that lack figures or stops."""
    bare = (catalog.scripts == LATIN) & ~catalog.writes("0123456789.,")
    maths = [
        number
        for number, name in enumerate(catalog.family_names)
        if "math" in name.lower() and _MATHS_NAME.search(name)
    ]
    # The model can miss one weight of a family of scribbles.
    scribbles = catalog.family_numbers[catalog.has("redaction")].tolist()
    bare |= catalog.scores("symbols") >= _MAYBE_SIGNS
    unsuited: Mask = (bare | np.isin(catalog.family_numbers, maths + scribbles)) & ~catalog.pictures
    return unsuited
