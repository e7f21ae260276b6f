"""Gather blots of ink into lines of text."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Mask = NDArray[np.bool_]
Places = NDArray[np.intp]
Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_LOWEST_LINE = 6
_MOST_MARKS = 1500
_MOST_LINES = 6
_TILTS = np.radians(np.arange(-40, 40.1, 0.5))
_GAIN_WORTH_A_TILT = 1.03


def lines_in(inked: Mask) -> Iterator[tuple[float, Bounds]]:
    """The tilt of each possible line, and its bounds once that is taken out."""
    labels, _ = ndimage.label(inked, np.ones((3, 3)))
    y, x = np.nonzero(labels)
    numbers = labels[y, x] - 1
    if len(y) < _LOWEST_LINE:
        return
    upright = _Marks(x, y, numbers, tilt=0)
    usable = (upright.area > 2) & ~upright.borders(*inked.shape)
    usable &= upright.area >= np.sort(upright.area)[-_MOST_MARKS:][0]
    if not usable.any():
        return
    # Clutter misleads the tilt of all the ink, so the first lines get a say too.
    voters = (line[numbers] for line in [usable, *islice(upright.lines(usable), 2)])
    for tilt in sorted({0.0, *(_tilt(x[own], y[own]) for own in voters)}):
        marks = _Marks(x, y, numbers, tilt) if tilt else upright
        # All the ink as one line suits letters that fall into many pieces.
        for line in [*marks.lines(usable), usable]:
            left, top, right, bottom = bounds = marks.bounds(line)
            if bottom - top >= _LOWEST_LINE and right - left > 0.5 * (bottom - top):
                yield tilt, bounds


class _Marks:
    """Connected blots of ink, measured after a tilt is taken out."""

    def __init__(self, x: Places, y: Places, numbers: Places, tilt: float) -> None:
        self.area = np.bincount(numbers)
        cos, sin = math.cos(tilt), math.sin(tilt)
        self.left, self.right = self._extent((x + 0.5) * cos + (y + 0.5) * sin, numbers)
        self.top, self.bottom = self._extent((y + 0.5) * cos - (x + 0.5) * sin, numbers)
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


def _tilt(x: Places, y: Places) -> float:
    """The angle at which the ink falls most sharply into rows."""
    step = len(x) // 6000 + 1
    jitter = np.random.default_rng(0).random((2, len(x[::step])))  # pixel rows would favour 0
    along, down = x[::step] + jitter[0], y[::step] + jitter[1]
    rows = down * np.cos(_TILTS)[:, None] - along * np.sin(_TILTS)[:, None]
    rows = (rows - rows.min(1, keepdims=True)).astype(int)
    sharpness = np.array([np.square(np.bincount(row)).sum() for row in rows])
    is_tilted = sharpness.max() > _GAIN_WORTH_A_TILT * sharpness[len(_TILTS) // 2]
    return float(_TILTS[sharpness.argmax()]) if is_tilted else 0.0
