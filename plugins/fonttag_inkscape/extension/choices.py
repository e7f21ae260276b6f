"""The rows of the catalog that Inkscape can use, each with the CSS that selects it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from fonttag import Catalog, Face, FonttagError

from .css import SLANT_AXES, CssFont
from .fontconfig import real_family
from .usable import UsableFonts


@dataclass(frozen=True)
class Choice:
    row: int
    face: Face = field(compare=False)
    font: CssFont = field(compare=False)
    score: float = field(default=0, compare=False)
    why: str = field(default="", compare=False)
    styles: str = field(default="", compare=False)
    """Its family's, in a few words."""

    @property
    def facts(self) -> str:
        """What the font says of its makers and its licence."""
        makers = dict.fromkeys([self.face.designer, self.face.foundry])
        licence = f"Licence: {self.face.licence}" if str(self.face.licence) else ""
        return " ".join(" · ".join(filter(None, [*makers, licence])).split())


class Choices:
    """Single faces are checked only when they are asked for, so that the dialog opens fast."""

    def __init__(self, catalog: Catalog, usable: UsableFonts) -> None:
        self._catalog, self.usable = catalog, usable
        self._checked: dict[int, Choice | None] = {}
        self._rows: dict[str, list[int]] = {}
        for row, _, _, family, _, _ in catalog.all_copies():
            self._rows.setdefault(family, []).append(row)
        self.allowed = np.zeros(len(catalog), bool)
        """The rows that have not been found unusable."""
        installed = filter(usable.has_family, self._rows)
        self.allowed[[row for family in installed for row in self._rows[family]]] = True
        if not self.allowed.any():
            raise FonttagError("None of the tagged fonts is installed: run `fonttag scan`.")

    def check(self, row: int, face: Face) -> Choice | None:
        """None, and out of later searches, when Inkscape can use no copy of the face."""
        if row not in self._checked:
            copies = (replace(face, **vars(copy)) for copy in face.copies)
            usable = (Choice(row, each, css) for each in copies if (css := self.usable.css(each)))
            self._checked[row] = next(usable, None)
            self.allowed[row] = self._checked[row] is not None
        return self._checked[row]

    def among(self, rows: Iterable[int]) -> list[Choice]:
        rows = list(rows)
        return list(filter(None, map(self.check, rows, self._catalog.faces(rows))))

    def family(self, family: str) -> list[Choice]:
        return self.among(self._rows.get(family, []))

    def recognise(self, font: CssFont) -> Choice | None:
        """The face of the library that Inkscape draws for this CSS."""
        if not self.usable.has_family(font.family):
            font = replace(font, family=real_family(font.family))
        if not (drawn := self.usable.drawn(font)):
            return None
        wanted = {"wght": font.weight, **font.axes}

        def distance(choice: Choice) -> tuple[float, ...]:
            axes, same = choice.font.axes, self.usable.drawn(choice.font) == drawn
            return sum(abs(axes[axis] - wanted[axis]) for axis in axes.keys() & wanted), not same

        family = [choice for name in drawn.families for choice in self.family(name)]
        of_file = [c for c in family if (f := self.usable.drawn(c.font)) and f.file == drawn.file]
        return min(of_file, key=distance, default=None)

    def slanting(self, choice: Choice) -> dict[str, float]:
        """The axis values of the family's other slant, where one file holds both."""
        family = self.family(choice.face.family)
        others = (each.font.axes for each in family if each.font.slanted != choice.font.slanted)
        other = next(others, {})
        return {axis: other.get(axis, 0) for axis in SLANT_AXES if axis in choice.font.axes}
