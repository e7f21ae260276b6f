"""The instances of a variable font that its designer has left unnamed."""

import re
from collections.abc import Iterator, Mapping, Sequence

from fonttag.faces.about import Axis
from fonttag.faces.styles import WEIGHT_NAMES

Location = Mapping[str, float]

_WIDTH_NAMES = {
    50: "UltraCondensed",
    62.5: "ExtraCondensed",
    75: "Condensed",
    87.5: "SemiCondensed",
    100: "",
    112.5: "SemiExpanded",
    125: "Expanded",
    150: "ExtraExpanded",
    200: "UltraExpanded",
}
_PLAIN_OR_WIDTH = re.compile(
    r"\b(regular|normal|((semi|extra|ultra) ?)?(condensed|narrow|expanded|extended|wide))\b",
    re.IGNORECASE,
)
_VISIBLY_WIDER = 1.1
_MOST_AT_A_WIDTH = 20


def style_at(axes: Location) -> str:
    """For an instance without a name: "Bold", or "Bold wdth=75"."""
    weight = WEIGHT_NAMES.get(axes.get("wght", 0))
    others = (f"{axis}={at:g}" for axis, at in axes.items() if not (weight and axis == "wght"))
    return " ".join(filter(None, [weight, *others]))


def other_widths(
    styles: Sequence[tuple[str, Location]], axis: Axis
) -> Iterator[tuple[str, Location]]:
    """The styles again at normal width and at the ends of the axis, where none is near those."""
    widths = [at["wdth"] for _, at in styles]
    usual = min(widths, key=lambda width: abs(width - 100))
    models = [(style, at) for style, at in styles if at["wdth"] == usual]
    models.sort(key=lambda model: abs(model[1].get("wght", 400) - 400))
    # The ends of a very long axis are of no use for ordinary condensed or wide text.
    between = [75] * (axis.minimum <= 50) + [125] * (axis.maximum >= 175)
    for width in (100, axis.minimum, axis.maximum, *between):
        is_new = all(max(width, each) >= _VISIBLY_WIDER * min(width, each) for each in widths)
        if is_new and axis.minimum <= width <= axis.maximum and width not in widths:
            widths.append(width)
            for style, at in models[:_MOST_AT_A_WIDTH]:
                yield _restyled(style, width), {**at, "wdth": float(width)}


def _restyled(style: str, width: float) -> str:
    name = _WIDTH_NAMES[min(_WIDTH_NAMES, key=lambda named: abs(named - width))]
    return " ".join([*name.split(), *_PLAIN_OR_WIDTH.sub("", style).split()]) or "Regular"
