"""How well a face goes with another: as its body font, or as its heading.

A pair scores by how well the partner does its own job, and by how the two sit together. All is
reckoned from facts and from tags by name, so a model that lacks a tag loses only that test.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.faces.regular import regularity
from fonttag.search import ordering
from fonttag.search.likeness import Example

Role = Literal["heading", "body"]
Scores = NDArray[np.float32]

# What each tag costs, as a share of the score.
_HARD_TO_READ = {
    "all-caps small-caps script handwritten blackletter": 0.9,
    "bold": 0.7,
    "light condensed monospace high-contrast": 0.55,
    "wide": 0.3,
}
_POOR_HEADING = {
    "awkward wacky horror glitch pixel dotted striped patterned distressed sketch": 0.6,
    "outline inline shadow stencil monospace typewriter thin": 0.4,
    "script handwritten blackletter all-caps small-caps": 0.25,
}
_CLASSES = ("script", "blackletter", "monospace", "slab", "serif", "sans")
_CONTRASTS = ("sans", "script", "blackletter")
_GENRES = "geometric-sans humanist-sans grotesque neo-grotesque old-style transitional venetian"
_MOODS = "business calm competent cute elegant friendly futuristic playful rugged sincere stiff"
_CLASS_WORDS = re.compile(r"\b(sans|serif|slab|display|text|headline|condensed|narrow|pro|\d+)\b")
_INCOMPLETE = 0.4
_X_HEIGHT, _X_HEIGHT_GAP = 3, 0.07


@dataclass(frozen=True)
class Pairing(Example):
    """A face in a role. Where an Example asks for likeness, this asks for a good partner."""

    role: Role = "heading"

    def likeness(self, catalog: Catalog) -> Scores:
        return Fit(self, catalog).scores()


def role_of(font: Example) -> Role:
    """A face that reads well at length is a body, and any other a heading."""
    return "body" if _readability(font.catalog)[font.row] >= 0.5 else "heading"


class Fit:
    """How each face of a catalog suits one Pairing."""

    def __init__(self, pairing: Pairing, catalog: Catalog) -> None:
        self._pairing, self._catalog = pairing, catalog

    def scores(self) -> Scores:
        catalog = self._catalog
        merit = self._as_body() if self._pairing.role == "heading" else self._as_heading()
        contrast = np.max([abs(catalog.scores(tag) - self._own(tag)) for tag in _CONTRASTS], axis=0)
        # Two faces of one genre differ too little to look meant.
        rivalry = sum(catalog.scores(tag) * self._own(tag) for tag in _GENRES.split())
        scores: Scores = (
            merit
            * (0.7 + 0.3 * contrast)
            * (1 - 0.25 * np.minimum(rivalry, 1))
            * (0.75 + 0.25 * self._proportions)
            * (0.7 + 0.3 * self._mood)
            * ~(catalog.pictures | ordering.not_for_text(catalog))
        )
        # A sans and a serif that were drawn for each other need none of these tests.
        return np.where(self._kin & (contrast > 0.5) & (scores > 0), np.sqrt(merit), scores)

    def reason(self, row: int) -> str:
        catalog, pairing = self._catalog, self._pairing
        own, its = _class_of(pairing.catalog, pairing.row), _class_of(catalog, row)
        parts = [f"{its} against {own}" if its != own else f"another {its}"]
        if self._kin[row]:
            parts.append("same series")
        elif self._proportions[row] >= 0.85:
            parts.append("similar x-height")
        elif self._mood[row] >= 0.85:
            parts.append("similar mood")
        if pairing.role == "body":
            looks = ("bold", "high-contrast", "condensed", "display")
            parts += [f"stands out as {t}" for t in looks if catalog.scores(t)[row] >= 0.5][:1]
        elif self._readability[row] < 0.25:
            parts.append("not for long text")
        else:
            lacks = [style for style, has in self._styles.items() if not has[row]]
            parts.append(f"no {' or '.join(lacks)}" if lacks else "has bold and italic")
        return ", ".join(parts)

    def _as_body(self) -> Scores:
        catalog = self._catalog
        merit: Scores = (
            self._readability
            * ordering.plainness(catalog, np.arange(len(catalog)))
            * (0.7 + 0.15 * catalog.scores("business") + 0.15 * catalog.scores("competent"))
        )
        for has in self._styles.values():
            merit = merit * np.where(has, 1, _INCOMPLETE)
        return merit

    def _as_heading(self) -> Scores:
        catalog = self._catalog
        merit: Scores = (
            (0.5 + 0.5 * _any(catalog, "bold display"))
            * (0.7 + 0.3 * _any(catalog, "business competent sophisticated elegant"))
            * _spared(catalog, _POOR_HEADING)
            # Of a family with many weights, the Bold.
            * (1 - 0.1 * np.minimum(abs(catalog.weights - 700) / 300, 2))
            * regularity(400, catalog.widths, catalog.italics)
            * (1 - 0.2 * catalog.scores("italic"))
        )
        return merit

    def _own(self, tag: str) -> float:
        return float(self._pairing.catalog.scores(tag)[self._pairing.row])

    @cached_property
    def _readability(self) -> Scores:
        return _readability(self._catalog)

    @cached_property
    def _styles(self) -> dict[str, Mask]:
        families, numbers = self._catalog.families, self._catalog.family_numbers
        return {"bold": families.has_bold[numbers], "italic": families.has_italic[numbers]}

    @cached_property
    def _proportions(self) -> Scores:
        """1 for the same x-height, and a half where it is not measured."""
        own = self._pairing.catalog.proportions[self._pairing.row, _X_HEIGHT]
        gap = self._catalog.proportions[:, _X_HEIGHT] - own
        alike: Scores = np.nan_to_num(np.exp(-((gap / _X_HEIGHT_GAP) ** 2)), nan=0.5)
        return alike

    @cached_property
    def _mood(self) -> Scores:
        gaps = [(self._catalog.scores(tag) - self._own(tag)) ** 2 for tag in _MOODS.split()]
        alike: Scores = np.exp(-np.sum(gaps, axis=0) / 2)
        return alike

    @cached_property
    def _kin(self) -> Mask:
        """The families of its series, as PT Serif is for PT Sans."""
        home = self._pairing.catalog
        series = series_of(home.family_names[home.family_numbers[self._pairing.row]])
        kin = [
            bool(series) and series[0] in name.lower() and series_of(name) == series
            for name in self._catalog.family_names
        ]
        return np.array(kin, bool)[self._catalog.family_numbers]


def _any(catalog: Catalog, tags: str) -> Scores:
    best: Scores = np.maximum.reduce([catalog.scores(tag) for tag in tags.split()])
    return best


def _spared(catalog: Catalog, costs: dict[str, float]) -> Scores:
    left: Scores = np.prod([1 - cost * _any(catalog, tags) for tags, cost in costs.items()], axis=0)
    return left


def _readability(catalog: Catalog) -> Scores:
    return (0.05 + 0.95 * catalog.scores("text")) * _spared(catalog, _HARD_TO_READ)


def _class_of(catalog: Catalog, row: int) -> str:
    chances = {tag: min(catalog.scores(tag)[row], 0.5) for tag in _CLASSES}
    likeliest = max(chances, key=chances.__getitem__)  # of several likely ones, the first
    return likeliest if chances[likeliest] >= 0.25 else "display face"


def series_of(family: str) -> list[str]:
    return _CLASS_WORDS.sub("", family.lower()).split()
