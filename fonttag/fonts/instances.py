"""The instances of a variable font that count as its faces."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import uharfbuzz as hb

from fonttag.faces.about import Axis
from fonttag.faces.styles import WEIGHT_NAMES
from fonttag.fonts.naming import NO_NAME_ID, STYLE_NAME_IDS, Names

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


class Instance(NamedTuple):
    axes: Mapping[str, float]
    style: str
    postscript_name_id: int = NO_NAME_ID


def instances_of(face: hb.Face, names: Names, ranges: Mapping[str, Axis]) -> list[Instance]:
    """The named ones, else one for each hundred of weight; then the widths that those leave out."""
    found = _named(face, names) or _weight_steps(ranges, names)
    return [*found, *_other_widths(found, ranges["wdth"])] if "wdth" in ranges else found


def _named(face: hb.Face, names: Names) -> list[Instance]:
    tags, found = [axis.tag for axis in face.axis_infos], dict[object, Instance]()
    for named in face.named_instances:
        at = {tag: round(value, 3) for tag, value in zip(tags, named.design_coords, strict=True)}
        style = names.first(named.subfamily_name_id) or _style_at(at)
        found.setdefault(tuple(at.values()), Instance(at, style, named.postscript_name_id))
    return list(found.values())


def _weight_steps(ranges: Mapping[str, Axis], names: Names) -> list[Instance]:
    default, axis = {tag: axis.default for tag, axis in ranges.items()}, ranges.get("wght")
    steps = [
        Instance(default | {"wght": weight}, style)
        for weight, style in WEIGHT_NAMES.items()
        if axis and axis.minimum <= weight <= axis.maximum
    ]
    return steps or [Instance(default, names.first(*STYLE_NAME_IDS))]


def _style_at(axes: Mapping[str, float]) -> str:
    """For an instance without a name: "Bold", or "Bold wdth=75"."""
    weight = WEIGHT_NAMES.get(axes.get("wght", 0))
    others = (f"{axis}={at:g}" for axis, at in axes.items() if not (weight and axis == "wght"))
    return " ".join(filter(None, [weight, *others]))


def _other_widths(named: Sequence[Instance], axis: Axis) -> Iterator[Instance]:
    """The styles again at normal width and at the ends of the axis, where none is near those."""
    widths = [instance.axes["wdth"] for instance in named]
    usual = min(widths, key=lambda width: abs(width - 100))
    models = [instance for instance in named if instance.axes["wdth"] == usual]
    models.sort(key=lambda model: abs(model.axes.get("wght", 400) - 400))
    # The ends of a very long axis are of no use for ordinary condensed or wide text.
    between = [75] * (axis.minimum <= 50) + [125] * (axis.maximum >= 175)
    for width in (100, axis.minimum, axis.maximum, *between):
        is_new = all(max(width, each) >= _VISIBLY_WIDER * min(width, each) for each in widths)
        if is_new and axis.minimum <= width <= axis.maximum and width not in widths:
            widths.append(width)
            for at, style, _ in models[:_MOST_AT_A_WIDTH]:
                yield Instance({**at, "wdth": float(width)}, _restyled(style, width))


def _restyled(style: str, width: float) -> str:
    name = _WIDTH_NAMES[min(_WIDTH_NAMES, key=lambda named: abs(named - width))]
    return " ".join([*name.split(), *_PLAIN_OR_WIDTH.sub("", style).split()]) or "Regular"
