"""The faces that lead an answer by name: a font that is asked for, and its known stand-ins."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.catalog.columns import Rows
from fonttag.catalog.lookup import listed
from fonttag.errors import UsageError
from fonttag.faces.styles import BOLD_FROM
from fonttag.search.directory import FamilyDirectory
from fonttag.search.likeness import Example
from fonttag.search.merits import fullness
from fonttag.search.ordering import plainness
from fonttag.search.pairing import Pairing, role_of
from fonttag.search.parsing.font_names import Style
from fonttag.search.parsing.fonts import NamedFont
from fonttag.search.parsing.reading import ParsedQuery
from fonttag.search.results import Reason

_MOST_ANCHORS = 3
_SIZE, _TEXT_SIZE = re.compile(r"\b\d\d?(?=pt|\b)"), 10
_LEADING = ("only", "first", "like", "namesake")


class Tie(IntEnum):
    """What a face is to the font that was named, the closest first."""

    ITSELF = 0
    SAME_METRICS = 1
    LOOK_ALIKE = 2


class _Lead(NamedTuple):
    tie: Tie
    place: int
    font: NamedFont


class Leads:
    def __init__(self, catalog: Catalog, reading: ParsedQuery) -> None:
        self._catalog, self._directory = catalog, FamilyDirectory(catalog)
        self._fonts = list({(font.label, font.role): font for font in reading.fonts}.values())
        self._wanted = [font for font in self._fonts if font.role in _LEADING]
        self._in_passing = reading.is_description
        self._for_text = "text" in reading.wanted
        asked = [wish.tag or wish.label for wish in reading.wishes if not wish.negated]
        self.style = self._wanted[0].style.updated(asked) if self._wanted else Style()
        self._leads: dict[int, _Lead] = {}
        for font in self._wanted:
            for place, (tie, rows) in enumerate(self._stand_ins(font)):
                for row in rows:
                    lead = _Lead(tie, place, font)
                    self._leads[row] = min(self._leads.get(row, lead), lead, key=lambda it: it[:2])
        self.mask = self._mask(list(self._leads))

    @property
    def example(self) -> Example | None:
        """The face that "like Inter" or "to go with Inter" names, or its best stand-in."""
        for font in self._fonts:
            if font.role == "like" and font.rows:
                return Example(self._catalog, self._best_of(font.rows))
            if font.role == "partner":
                if not (rows := next(filter(None, (r for _, r in self._stand_ins(font))), None)):
                    if self._in_passing:
                        continue
                    raise UsageError(f"{font.name} is not in the library, nor is a stand-in for it")
                face = Example(self._catalog, self._best_of(rows))
                return Pairing(
                    face.catalog, face.row, "heading" if self._for_text else role_of(face)
                )
        return None

    def scope(self) -> Mask:
        """The rows that the names leave: a family and its kin, and never one that is refused."""
        scope = np.ones(len(self._catalog), bool)
        if {font.role for font in self._wanted} == {"only"} and not self._in_passing:
            kin = [row for font in self._wanted for row in self._directory.kin(font.name)]
            scope = self.mask | self._mask(kin)
        for font in self._fonts:
            if font.role == "not":
                clones = font.classic.same_metrics if font.classic else ()
                rows = [row for name in clones for row in self._directory.stand_in(name)]
                scope &= ~self._mask([*font.rows, *rows])
        return scope

    def likeness(self) -> NDArray[np.float32] | None:
        """How near each face is to the best of the leads."""
        leads = {
            row: lead
            for row, lead in self._leads.items()
            if lead.font.role != "namesake" or lead.tie
        }
        places = sorted({lead[:2] for lead in leads.values()})
        nearest = [place for place in places if place[0] == places[0][0]][:_MOST_ANCHORS]
        groups = ([row for row in leads if leads[row][:2] == place] for place in nearest)
        each = [Example(self._catalog, self._best_of(g)).likeness(self._catalog) for g in groups]
        return np.mean(each, axis=0) if each else None

    def in_style(self) -> Mask:
        """The leads that declare the style, and the named font itself even if it lacks it."""
        leads = self._leads.items()
        return self._mask([row for row, lead in leads if not lead.tie or self._has_style(row)])

    def in_order(self, rows: Rows, every_face: bool) -> Rows:
        """These leads, or of each family the one that is nearest to the style."""
        numbers, names = self._catalog.family_numbers, self._catalog.family_names
        # The chief family of a series has the most faces.
        faces = np.bincount(numbers)[numbers[rows]]
        fits = self._fits(rows) + fullness(self._catalog, rows) / 10 + np.log(faces) / 10
        places = [self._leads[row][:2] for row in rows.tolist()]
        rows = rows[sorted(range(len(rows)), key=lambda at: (places[at], -fits[at]))]
        places.sort()
        if not every_face:
            # A second release of a stand-in adds nothing, but a namesake of the font may be meant.
            pairs = zip(numbers[rows], places, strict=True)
            families = [names[number] if tie else str(number) for number, (tie, _) in pairs]
            rows = rows[np.sort(np.unique(families, return_index=True)[1])]
        return rows

    def reason(self, row: int) -> Reason:
        lead = self._leads[row]
        name, classic = lead.font.name, lead.font.classic
        if lead.tie and classic and classic.is_a_need:
            return Reason(f"made for {name}", 1, fact=True)
        labels = ["by name", f"same metrics as {name}", f"look-alike of {name}"]
        return Reason(labels[lead.tie], 1, fact=True)

    def notes(self, rows: Rows) -> Iterator[str]:
        catalog = self._catalog
        for font in self._fonts:
            own = [row for row, it in self._leads.items() if it.font is font and not it.tie]
            if font.role == "hint":
                yield f'For the family {font.name}, write name:"{font.name}".'
            elif font.role in ("not", "namesake", "partner") or (font.role == "like" and font.rows):
                continue
            elif not own:
                yield self._lacking(font, rows)
            elif not np.isin(own, rows).any():
                yield f"{font.name} is in the library, but does not meet the rest of the query."
            elif self.style != Style() and not any(map(self._has_style, own)):
                styles = dict.fromkeys(face.style for face in catalog.faces(own))
                yield f"{font.name} has no {self.style}: it has {listed(list(styles))}."

    def _lacking(self, font: NamedFont, rows: Rows) -> str:
        leads = ((row, self._leads.get(row)) for row in rows.tolist())
        clones = [row for row, it in leads if it and it.font is font and it.tie == Tie.SAME_METRICS]
        names = dict.fromkeys(face.family for face in self._catalog.faces(clones))
        lacking = f"{font.name} is not in the library."
        if names:
            return (
                f"{lacking} Same metrics, so that lines keep their length: {listed(list(names))}."
            )
        return f"{lacking} None of these is known to have its metrics, so text may reflow."

    def _stand_ins(self, font: NamedFont) -> Iterator[tuple[Tie, Sequence[int]]]:
        find, classic = self._directory.stand_in, font.classic
        if not (font.role == "like" and font.rows):
            yield Tie.ITSELF, font.rows or find(font.name) or self._directory.editions(font.name)
        if classic and font.role != "only":
            clones = list(filter(None, map(find, classic.same_metrics)))
            alike = sorted(filter(None, map(find, classic.look_alikes)), key=self._lacks_slope)
            # Carlito has the widths of Calibri, but not those of Calibri Light.
            yield from ((Tie.SAME_METRICS, self._in_the_very_style(rows)) for rows in clones)
            if self.style != Style():
                yield from ((Tie.LOOK_ALIKE, self._in_the_very_style(rows)) for rows in alike)
            yield from ((Tie.LOOK_ALIKE, rows) for rows in clones + alike)

    def _lacks_slope(self, rows: Sequence[int]) -> bool:
        return bool((self._catalog.italics[list(rows)] != self.style.italic).all())

    def _in_the_very_style(self, rows: Sequence[int]) -> list[int]:
        """A clone's regular may be called Light or Medium, and its bold Demi."""
        best = self._best_of(rows)
        is_its_regular = self.style == Style() and self._catalog.weights[best] < BOLD_FROM
        return [best] if is_its_regular or self._has_style(best) else []

    def _has_style(self, row: int) -> bool:
        catalog, (weight, width, italic) = self._catalog, self.style
        its = Style(round(catalog.weights[row], -2), int(catalog.widths[row]), catalog.italics[row])
        weights = {400: (300, 400, 500), 700: (600, 700)}.get(weight, (weight,))
        is_as_wide = width == 100 or np.sign(its.width - 100) == np.sign(width - 100)
        return bool(its.weight in weights and its.italic == italic and is_as_wide)

    def _best_of(self, rows: Sequence[int]) -> int:
        return rows[int(self._fits(np.array(rows)).argmax())]

    def _fits(self, rows: Rows) -> NDArray[np.floating]:
        """Of a style in several optical sizes, such as "5 Regular", the one for text."""
        found = (_SIZE.search(face.style) for face in self._catalog.faces(rows))
        sizes = np.array([int(size[0]) if size else _TEXT_SIZE for size in found])
        off = np.minimum(abs(sizes - _TEXT_SIZE), 3)
        fits: NDArray[np.floating] = plainness(self._catalog, rows, self.style) - 0.03 * off
        return fits

    def _mask(self, rows: Sequence[int]) -> Mask:
        mask = np.zeros(len(self._catalog), bool)
        mask[list(rows)] = True
        return mask
