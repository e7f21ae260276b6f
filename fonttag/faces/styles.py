"""The weights, widths and slopes that a face can take: its own, or all those of its axes."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol

from fonttag.faces.about import Axis

BOLD_FROM = 600
CONDENSED_TO, WIDE_FROM = 90, 110
SLOPES = ("ital", "slnt")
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

_SAID_WEIGHT = re.compile(
    r"(semi|demi|extra|ultra)?[ -]?(bold|light)|thin|hairline|\bbook\b|medium|heavy|black"
)
_OTHER_WEIGHT_NAMES = {"hairline": 100, "book": 400, "demibold": 600, "heavy": 800}
_WEIGHTS = {name.lower(): weight for weight, name in WEIGHT_NAMES.items()} | _OTHER_WEIGHT_NAMES
_UNSET_WEIGHTS, _SURELY_WRONG = (400, 500), 200
_ITALIC = re.compile("italic|oblique|slant|kursiv", re.IGNORECASE)
_CONDENSED = re.compile(r"condensed|compressed|\b(narrow|cond|cn)\b", re.IGNORECASE)
_WIDE = re.compile(r"expanded|\b(extended|wide)\b", re.IGNORECASE)


class Styled(Protocol):
    @property
    def family(self) -> str: ...
    @property
    def style(self) -> str: ...
    @property
    def weight(self) -> float: ...
    @property
    def width(self) -> float: ...
    @property
    def italic(self) -> bool: ...


class Look(NamedTuple):
    weight: float
    width: float
    italic: bool


class Reach(NamedTuple):
    lightest: float
    heaviest: float
    narrowest: float
    widest: float
    upright: bool
    italic: bool


def look_of(face: Styled) -> Look:
    """As declared, unless its name says otherwise: many fonts leave their numbers at Regular's."""
    return _look(face.style, face.weight, face.width, bool(face.italic), _width_in(face.family))


def reach(face: Styled, ranges: Mapping[str, Axis]) -> Reach:
    weight, width, italic = look_of(face)
    if not ranges:
        return Reach(weight, weight, width, width, not italic, italic)
    weights, widths = ranges.get("wght", [weight]), ranges.get("wdth", [width])
    both = any(0 in axis and any(axis) for tag, axis in ranges.items() if tag in SLOPES)
    return Reach(weights[0], weights[-1], widths[0], widths[-1], both or not italic, both or italic)


def without_width(family: str) -> str:
    return _WIDE.sub("", _CONDENSED.sub("", family))


@lru_cache(maxsize=1000)
def _look(style: str, weight: float, width: float, italic: bool, usual: float | None) -> Look:
    found = _SAID_WEIGHT.search(style.lower())
    if found and (said := _WEIGHTS.get(re.sub("[ -]", "", found[0]).replace("ultra", "extra"))):
        is_unset = weight in _UNSET_WEIGHTS and abs(said - weight) >= _SURELY_WRONG
        weight = said if is_unset or weight % 25 else weight
    width = width if width != 100 else _width_in(style) or usual or 100
    return Look(weight, width, italic or bool(_ITALIC.search(style)))


@lru_cache(maxsize=1000)
def _width_in(name: str) -> float | None:
    return 75 if _CONDENSED.search(name) else 125 if _WIDE.search(name) else None
