"""Propose where the lines of text are in a picture. The recogniser picks among the proposals."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from fonttag.pictures.cutting import Frame

Floats = NDArray[np.float32]

_SEARCH_PIXELS = 700_000
_FAINTEST_INK = 10
_LEAST_SHARE_OF_PEAK = 0.3
_LOWEST_LINE = 6
_MOST_MARKS = 1500
_MOST_LINES = 6
_TILTS = np.radians(np.arange(-40, 40.1, 0.5))
_GAIN_WORTH_A_TILT = 1.03


@dataclass(frozen=True)
class Marks:
    """Connected blots of ink, with their bounds after the tilt is taken out."""

    left: Floats
    top: Floats
    right: Floats
    bottom: Floats
    area: Floats

    def bounds(self, chosen: NDArray[np.bool_]) -> tuple[float, float, float, float]:
        left, top = (float(side[chosen].min()) for side in (self.left, self.top))
        right, bottom = (float(side[chosen].max()) for side in (self.right, self.bottom))
        return left, top, right, bottom


def propose_lines(picture: Image.Image) -> list[Frame]:
    """Frames for dark and for light ink, at a coarse and a fine scale."""
    shrink = max(math.ceil((picture.width * picture.height / _SEARCH_PIXELS) ** 0.5), 1)
    colours = np.asarray(picture.reduce(shrink), np.float32)
    tone = colours @ _contrast_axis(colours)
    frames: list[Frame] = []
    side = min(tone.shape)
    for reach in {side, *([side // 8] if side > 200 else [])}:
        for sign in (1, -1):
            for tilt, bounds in _lines(_ink(sign * tone, reach)):
                left, top, right, bottom = (shrink * edge for edge in bounds)
                frame = Frame(left, top, right, bottom, tilt, dark=sign < 0)
                if not any(frame.repeats(other) for other in frames):
                    frames.append(frame)
    return frames


def _contrast_axis(colours: Floats) -> Floats:
    """The mix of red, green and blue that has the strongest edges."""
    steps = (colours[::3, 2:] - colours[::3, :-2]).reshape(-1, 3)
    axis: Floats = np.linalg.eigh(steps.T @ steps + 1)[1][:, -1]
    return axis / math.copysign(np.abs(axis).sum(), axis.sum())


def _ink(tone: Floats, reach: int) -> NDArray[np.bool_]:
    """What stands above the ground within `reach` pixels."""
    size = (reach, min(2 * reach, tone.shape[1]))
    smooth = ndimage.uniform_filter(tone, 3)
    height = (tone + smooth) / 2 - ndimage.grey_opening(smooth, size)
    if height.max() < _FAINTEST_INK:
        return np.zeros(tone.shape, bool)
    # Where text is a speck in a large picture, Otsu's level splits the grain instead.
    level = max(otsu_level(height), _LEAST_SHARE_OF_PEAK * height.max())
    marks, _ = ndimage.label(
        height > (2 * level + np.median(height[height <= level])) / 3, np.ones((3, 3))
    )
    # Faint pixels count only where they join strong ones: hairlines stay and grain goes.
    strong = np.bincount(marks[height > 1.15 * level], minlength=marks.max() + 1) > 0
    strong[0] = False
    inked: NDArray[np.bool_] = strong[marks]
    return inked


def otsu_level(values: NDArray[np.number]) -> float:
    """The level that best parts the values in two (Otsu 1979)."""
    counts, edges = np.histogram(values, 64)
    below, total = np.cumsum(counts), np.cumsum(counts * edges[1:])
    between = (total[-1] * below / below[-1] - total) ** 2 / (below * (below[-1] - below) + 1.0)
    return float(edges[1:][between.argmax()])


def _lines(inked: NDArray[np.bool_]) -> Iterator[tuple[float, tuple[float, float, float, float]]]:
    labels, count = ndimage.label(inked, np.ones((3, 3)))
    y, x = np.nonzero(labels)
    numbers = labels[y, x] - 1
    if len(y) < _LOWEST_LINE:
        return
    upright = _measure(x, y, numbers, count, 0)
    usable = (upright.area > 2) & ~_is_frame(upright, inked.shape)
    usable &= upright.area >= np.sort(upright.area)[-_MOST_MARKS:][0]
    if not usable.any():
        return
    # Clutter misleads the tilt of all the ink, so the first lines get a say too.
    voters = (group[numbers] for group in [usable, *islice(_group(upright, usable), 2)])
    for tilt in sorted({0.0, *(_tilt(x[own], y[own]) for own in voters)}):
        marks = _measure(x, y, numbers, count, tilt) if tilt else upright
        # All the ink as one line suits letters that fall into many pieces.
        for group in [*_group(marks, usable), usable]:
            left, top, right, bottom = bounds = marks.bounds(group)
            if bottom - top >= _LOWEST_LINE and right - left > 0.5 * (bottom - top):
                yield tilt, bounds


def _measure(
    x: NDArray[np.intp], y: NDArray[np.intp], numbers: NDArray[np.int32], count: int, tilt: float
) -> Marks:
    cos, sin = math.cos(tilt), math.sin(tilt)
    along, down = (x + 0.5) * cos + (y + 0.5) * sin, (y + 0.5) * cos - (x + 0.5) * sin
    sides = []
    for pick, pad in ((np.minimum, -0.5), (np.maximum, 0.5)):
        for values in (along, down):
            side = np.full(count, -pad * np.inf)
            pick.at(side, numbers, values)
            sides.append((side + pad).astype(np.float32))
    left, top, right, bottom = sides
    return Marks(left, top, right, bottom, np.bincount(numbers, minlength=count).astype(np.float32))


def _is_frame(marks: Marks, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """Borders, rules and the ground itself."""
    width, height = marks.right - marks.left, marks.bottom - marks.top
    spans = (width > 0.97 * shape[1]) & ((height > 0.97 * shape[0]) | (width > 12 * height))
    inside = (marks.left[:, None] < marks.left[None, :50]) & (
        marks.right[:, None] > marks.right[None, :50]
    )
    inside &= (marks.top[:, None] < marks.top[None, :50]) & (
        marks.bottom[:, None] > marks.bottom[None, :50]
    )
    hollow = (marks.area < 0.08 * width * height) & (inside.sum(1) > 3)
    frames: NDArray[np.bool_] = spans | hollow | (width > 30 * height)
    return frames


def _tilt(x: NDArray[np.intp], y: NDArray[np.intp]) -> float:
    """The angle at which the ink falls most sharply into rows."""
    step = len(x) // 6000 + 1
    jitter = np.random.default_rng(0).random((2, len(x[::step])))  # pixel rows would favour 0
    along, down = x[::step] + jitter[0], y[::step] + jitter[1]
    rows = down * np.cos(_TILTS)[:, None] - along * np.sin(_TILTS)[:, None]
    rows = (rows - rows.min(1, keepdims=True)).astype(int)
    sharpness = np.array([np.square(np.bincount(row)).sum() for row in rows])
    level = sharpness[len(_TILTS) // 2]
    return (
        float(_TILTS[sharpness.argmax()]) if sharpness.max() > _GAIN_WORTH_A_TILT * level else 0.0
    )


def _group(marks: Marks, usable: NDArray[np.bool_]) -> Iterator[NDArray[np.bool_]]:
    """Lines, grown from the largest marks outwards."""
    height, middle = marks.bottom - marks.top, (marks.top + marks.bottom) / 2
    free = usable.copy()
    for _ in range(_MOST_LINES):
        if not free.any():
            return
        seed = int(
            np.argmax(
                np.where(free, marks.area * np.minimum(height, 4 * np.median(height[free])), 0)
            )
        )
        size = height[seed]
        level = free & (np.abs(middle - middle[seed]) < 0.55 * size) & (height < 2.2 * size)
        line = np.arange(len(free)) == seed
        while True:
            left, top, right, bottom = marks.bounds(line)
            near = (marks.right > left - 1.5 * size) & (marks.left < right + 1.5 * size)
            if not (more := level & near & (height > 0.25 * size) & ~line).any():
                break
            line |= more
        # Dots, accents and punctuation belong to the line that they hover over.
        hovers = (marks.bottom > top - 0.15 * (bottom - top)) & (marks.top < bottom - 0.1 * size)
        line |= free & near & hovers & (height <= 0.3 * size) & (marks.area > 0.002 * size**2)
        free &= ~line
        yield line
