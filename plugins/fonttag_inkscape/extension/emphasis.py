"""Bold and italic words inside a text, and how they carry over to another font."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from .css import BOLDER, CssFont

_BOLD_FROM = 600


@dataclass(frozen=True)
class Body:
    """The weight and slant of a text's unemphasised words."""

    weight: float
    slanted: bool

    @classmethod
    def of(cls, own: CssFont, runs: Sequence[tuple[CssFont, int]]) -> "Body":
        """`own` is the font of the text object, and each run is a font with its letter count."""
        weights, slants = Counter[float](), Counter[bool]()
        for font, letters in runs:
            weights[font.drawn_weight] += letters
            slants[font.slanted] += letters
        plain = [weight for weight, _ in (+weights).most_common() if weight < _BOLD_FROM]
        weight = plain[0] if plain else min(+weights, default=own.drawn_weight)
        return cls(weight, not slants[False] or (own.slanted and slants[True] >= slants[False]))

    def carry(self, span: CssFont, font: CssFont, slanting: Mapping[str, float]) -> CssFont:
        """The face of `font`'s family that stands out from it as `span` does from this body.

        `slanting` holds the axis values that turn `font` from upright to italic, or back.
        """
        if span.drawn_weight > self.weight:
            font = _at(font, _bolder(font.weight))
        elif span.drawn_weight < self.weight:
            font = _at(font, 400 if font.weight >= _BOLD_FROM else max(font.weight - 200, 100))
        if span.slanted != self.slanted:
            style = "normal" if font.slanted else "italic"
            font = replace(font, style=style, axes={**font.axes, **slanting})
        return font


def _bolder(weight: int) -> int:
    """Where the family has no such face the emphasis does not show, but the next font gets it."""
    return 700 if weight < _BOLD_FROM else 900 if weight < 900 else BOLDER


def _at(font: CssFont, weight: int) -> CssFont:
    axes = {"wght": weight} if "wght" in font.axes else {}
    return replace(font, weight=weight, axes={**font.axes, **axes})
