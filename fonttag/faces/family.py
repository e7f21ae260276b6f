"""A family: its faces, and which of them a document uses for regular, bold and italic text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from fonttag.faces.about import Axis
from fonttag.faces.face import Face
from fonttag.faces.names import is_weight_or_slope, oddities
from fonttag.faces.regular import regular_of
from fonttag.faces.styles import BOLD_FROM, SLOPES, WEIGHT_NAMES, look_of


@dataclass(frozen=True)
class Family:
    faces: tuple[Face, ...]

    @property
    def name(self) -> str:
        return self.regular.family

    @property
    def styles(self) -> list[str]:
        return list(dict.fromkeys(face.style for face in self.faces))

    @property
    def axes(self) -> dict[str, Axis]:
        """The variable axes, each over all that the family's files give of it."""
        axes: dict[str, Axis] = {}
        for copy in (copy for face in (self.regular, *self.faces) for copy in face.copies):
            for tag, (least, default, most) in copy.ranges.items():
                known = axes.get(tag, Axis(least, default, most))
                axes[tag] = Axis(min(known.minimum, least), known.default, max(known.maximum, most))
        return axes

    @cached_property
    def regular(self) -> Face:
        """The face that stands for the family, whatever its style."""
        named = regular_of(self.faces)
        return regular_of([named, *_instances(named, 400, italic=False)])

    @property
    def bold(self) -> Face | None:
        return self.variant(self.regular, bold=True)

    @property
    def italic(self) -> Face | None:
        return self.variant(self.regular, italic=True)

    @property
    def bold_italic(self) -> Face | None:
        return self.variant(self.regular, bold=True, italic=True)

    @cached_property
    def languages(self) -> list[str]:
        return self.regular.languages

    def variant(self, base: Face, bold: bool = False, italic: bool = False) -> Face | None:
        """The face that makes text in `base` bolder, italic, or both. None if there is none.

        It is as like `base` as the family allows. An axis gives it even where no instance is named.
        """
        own = look_of(base)
        if italic and own.italic:
            return None
        weight = max(700, own.weight + 200) if bold else own.weight
        sloped = italic or own.italic

        def fits(face: Face) -> bool:
            its = look_of(face)
            if bold:
                return its.italic == sloped and BOLD_FROM <= its.weight > own.weight
            return its.italic == sloped and (its.weight < BOLD_FROM) == (weight < BOLD_FROM)

        def distance(face: Face) -> tuple[float, ...]:
            its = look_of(face)
            moved = [tag for tag, at in face.axes.items() if base.axes.get(tag, at) != at]
            return (
                abs(its.width - own.width),
                len(set(moved) - {"wght", *SLOPES}),
                len(oddities(face.style) ^ oddities(base.style)),
                abs(its.weight - weight),
                "italic" not in face.style.lower(),  # rather than an oblique
            )

        made = [each for face in self.faces for each in _instances(face, weight, sloped)]
        return min(filter(fits, [*self.faces, *made]), key=distance, default=None)

    def to_json(self) -> dict[str, Any]:
        four = {name: getattr(self, name) for name in ("regular", "bold", "italic", "bold_italic")}
        return {
            "name": self.name,
            "styles": self.styles,
            **{name: face and face.style for name, face in four.items()},
            "axes": {tag: axis._asdict() for tag, axis in self.axes.items()},
        }


def _instances(face: Face, weight: float, italic: bool) -> Iterator[Face]:
    """The face's variable copies, set as near to this weight and slope as their axes go."""
    for copy in face.copies:
        at, sloped = dict(copy.axes), look_of(face).italic
        if axis := copy.ranges.get("wght"):
            at["wght"] = min(max(weight, axis.minimum), axis.maximum)
        slope = next((tag for tag in SLOPES if any(copy.ranges.get(tag, ()))), None)
        if slope and italic != sloped:
            least, _, most = copy.ranges[slope]
            at[slope], sloped = (least or most) if italic else 0, italic
        if at != copy.axes:
            heft = at.get("wght", face.weight)
            moved = replace(copy, axes=at, style=_style(face, heft, sloped), postscript_name="")
            alone = replace(face, **vars(moved), paths=(copy.path,), copies=(moved,))
            yield replace(alone, weight=heft, italic=sloped)


def _style(face: Face, weight: float, italic: bool) -> str:
    kept = [word for word in face.style.split() if not is_weight_or_slope(word)]
    heft = [] if weight == 400 else [WEIGHT_NAMES.get(weight, f"wght={weight:g}")]
    return " ".join([*kept, *heft, *["Italic"] * italic]) or "Regular"
