"""The weights, widths and slopes that a face can take: its own, or all those of its axes."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol

from fonttag.faces.about import Axis
from fonttag.faces.regular import Styled

BOLD_FROM = 600
CONDENSED_TO, WIDE_FROM = 90, 110
WEIGHT_NAMES: dict[float, str] = {
    100: "Thin",
    200: "ExtraLight",
    300: "Light",
    400: "Regular",
    500: "Medium",
    600: "SemiBold",
    700: "Bold",
    800: "ExtraBold",
    900: "Black",
}

_BOLD = re.compile("bold|black|heavy", re.IGNORECASE)
_ITALIC = re.compile("italic|oblique|slanted|kursiv", re.IGNORECASE)
_CONDENSED = re.compile(r"condensed|compressed|\b(narrow|cond|cn)\b", re.IGNORECASE)
_WIDE = re.compile(r"expanded|\b(extended|wide)\b", re.IGNORECASE)


class Named(Styled, Protocol):
    @property
    def family(self) -> str: ...
    @property
    def style(self) -> str: ...


class Reach(NamedTuple):
    lightest: float
    heaviest: float
    narrowest: float
    widest: float
    upright: bool
    italic: bool


def reach(face: Named, ranges: Mapping[str, Axis]) -> Reach:
    """Many fonts leave their numbers at Regular's, and tell their style only by their name."""
    bold, italic = _said(face.style)
    weight = 700 if bold and face.weight < BOLD_FROM else face.weight
    width = _width_in(f"{face.family} {face.style}") if face.width == 100 else face.width
    weights, widths = ranges.get("wght", [weight]), ranges.get("wdth", [width])
    italic = italic or bool(face.italic)
    slopes = [axis for tag in ("ital", "slnt") if (axis := ranges.get(tag))]
    both = any(0 in axis and any(axis) for axis in slopes)
    return Reach(weights[0], weights[-1], widths[0], widths[-1], both or not italic, both or italic)


@lru_cache(maxsize=1000)
def _said(style: str) -> tuple[bool, bool]:
    return bool(_BOLD.search(style)), bool(_ITALIC.search(style))


def _width_in(name: str) -> float:
    return 75 if _CONDENSED.search(name) else 125 if _WIDE.search(name) else 100
