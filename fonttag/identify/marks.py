"""Gather blots of ink into lines of text."""

import cmath
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse.csgraph import connected_components

from fonttag.identify.angles import centre_of, on_a_circle, tilt_of
from fonttag.identify.cutting import Bend, Frame, Points

Mask = NDArray[np.bool_]
Places = NDArray[np.intp]
Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_LOWEST_LINE = 6
_MOST_MARKS, _MOST_CHAINED = 1500, 150
_MOST_LINES, _MOST_CHAINS = 6, 4
_SHORTEST_ARC = 2.5


def lines_in(inked: Mask, dark: bool) -> Iterator[Frame]:
    """A frame for each possible line."""
    labels, _ = ndimage.label(inked, np.ones((3, 3)))
    y, x = np.nonzero(labels)
    ink, numbers = x + 0.5 + 1j * (y + 0.5), labels[y, x] - 1
    if len(ink) < _LOWEST_LINE:
        return
    upright = _Marks(ink, numbers)
    usable = (upright.area > 2) & ~upright.borders(*inked.shape)
    usable &= upright.area >= np.sort(upright.area)[-_MOST_MARKS:][0]
    if not usable.any():
        return
    # Clutter misleads the tilt of all the ink, so the first lines get a say too.
    voters = (line[numbers] for line in [usable, *islice(upright.lines(usable), 2)])
    for tilt in sorted({0.0, *(tilt_of(ink[own]) for own in voters)}):
        marks = _Marks(ink * cmath.rect(1, -tilt), numbers) if tilt else upright
        # All the ink as one line suits letters that fall into many pieces.
        for line in [*marks.lines(usable), usable]:
            frame = Frame(*marks.bounds(line), tilt, dark)
            if frame.height >= _LOWEST_LINE and frame.length > 0.5:
                yield frame
    for chain in upright.chains(usable):
        yield from _arcs(ink[chain[numbers]], dark)


def _arcs(ink: Points, dark: bool) -> Iterator[Frame]:
    """On a badge, the words over the top and those along the bottom both stand upright."""
    if (centre := centre_of(ink)) is None:
        return
    sides = {side: side * (centre - ink).imag > 0 for side in (1, -1)}
    sides = {side: own for side, own in sides.items() if own.mean() > 1 / 3}
    for side, own in sides.items():
        arc = ink[own] if len(sides) > 1 else ink
        bend = Bend(centre, side * float(np.median(abs(arc - centre))))
        as_one = _Marks(bend.unroll(arc), np.zeros(len(arc), np.intp))
        frame = Frame(*as_one.bounds(as_one.area > 0), dark=dark, bend=bend)
        if frame.height >= _LOWEST_LINE and frame.length > _SHORTEST_ARC:
            yield frame


class _Marks:
    """Connected blots of ink."""

    def __init__(self, ink: Points, numbers: Places) -> None:
        self.area = np.bincount(numbers)
        self.left, self.right = self._extent(ink.real, numbers)
        self.top, self.bottom = self._extent(ink.imag, numbers)
        self.width, self.height = self.right - self.left, self.bottom - self.top

    def _extent(self, centres: NDArray[np.floating], numbers: Places) -> NDArray[np.float64]:
        low, high = np.full(len(self.area), np.inf), np.full(len(self.area), -np.inf)
        np.minimum.at(low, numbers, centres)
        np.maximum.at(high, numbers, centres)
        return np.stack([low - 0.5, high + 0.5])

    def bounds(self, chosen: Mask) -> Bounds:
        left, top = (float(side[chosen].min()) for side in (self.left, self.top))
        right, bottom = (float(side[chosen].max()) for side in (self.right, self.bottom))
        return left, top, right, bottom

    def borders(self, rows: int, columns: int) -> Mask:
        """Frames, rules and the ground itself."""
        width, height, sample = self.width, self.height, slice(50)
        spans = (width > 0.97 * columns) & ((height > 0.97 * rows) | (width > 12 * height))
        outward = np.stack([-self.left, -self.top, self.right, self.bottom])
        encloses = (outward[:, :, None] > outward[:, None, sample]).all(0).sum(1)
        hollow = (self.area < 0.08 * width * height) & (encloses > 3)
        found: Mask = spans | hollow | (width > 30 * height)
        return found

    def lines(self, usable: Mask) -> Iterator[Mask]:
        """Grown from the largest marks outwards."""
        free = usable.copy()
        for _ in range(_MOST_LINES):
            if not free.any():
                return
            prominence = self.area * np.minimum(self.height, 4 * np.median(self.height[free]))
            line = self._line_through(int(np.argmax(prominence * free)), free)
            free &= ~line
            yield line

    def chains(self, usable: Mask) -> Iterator[Mask]:
        """Marks of about one size that follow each other along a circle, the most ink first."""
        chosen = np.argsort(-self.area * usable)[: min(usable.sum(), _MOST_CHAINED)]
        starts, ends = np.stack([self.left, self.top]), np.stack([self.right, self.bottom])
        apart = starts[:, chosen, None] - ends[:, None, chosen]
        gaps = np.hypot(*np.maximum(apart, apart.mT).clip(0))
        # A letter may lie on its side.
        sizes = np.maximum(self.height, self.width.clip(max=np.median(self.height[chosen])))[chosen]
        larger, smaller = np.maximum.outer(sizes, sizes), np.minimum.outer(sizes, sizes)
        chain = connected_components((gaps < larger) & (larger < 3 * smaller))[1]
        middles, free = (starts + ends)[:, chosen].T @ [0.5, 0.5j], np.ones(len(chosen), bool)
        for _ in range(_MOST_CHAINS):
            own = free & (chain == np.bincount(chain, self.area[chosen] * free).argmax())
            own[own] = on_a_circle(middles[own], sizes[own])
            free &= ~own
            if own.sum() > 1:
                yield np.isin(np.arange(len(usable)), chosen[own])

    def _line_through(self, seed: int, free: Mask) -> Mask:
        height, middle = self.height, (self.top + self.bottom) / 2
        size = height[seed]
        level = free & (np.abs(middle - middle[seed]) < 0.55 * size) & (height < 2.2 * size)
        line: Mask = np.arange(len(free)) == seed
        while True:
            left, top, right, bottom = self.bounds(line)
            near = (self.right > left - 1.5 * size) & (self.left < right + 1.5 * size)
            if not (more := level & near & (height > 0.25 * size) & ~line).any():
                break
            line |= more
        # Dots, accents and punctuation belong to the line that they hover over.
        hovers = (self.bottom > top - 0.15 * (bottom - top)) & (self.top < bottom - 0.1 * size)
        line |= free & near & hovers & (height <= 0.3 * size) & (self.area > 0.002 * size**2)
        return line
