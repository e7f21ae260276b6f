"""Propose every nearly level line of text on a page, whatever its size.

A letter is told from its ground along its own edges, so nothing has to be shrunk to a size.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import cKDTree

from fonttag.identify.cutting import Frame

Grey = NDArray[np.uint8]
Boxes = NDArray[np.int64]
"""Rows of left, top, right and bottom, with a column for each mark."""

_FAINTEST_EDGE = 40
_LOWEST_MARK, _LOWEST_LINE = 4, 7
_WIDEST_GAP = 2.1
_NEIGHBOURS = 4
_GRAIN = 4
_STEEPEST = 0.25
_MOST_MARKS = 150_000


def propose_rows(picture: Image.Image) -> list[Frame]:
    grey = np.asarray(picture.convert("L"))
    low, high = _around(grey, np.minimum), _around(grey, np.maximum)
    is_edge = high - low > _FAINTEST_EDGE
    is_darker = grey - low < high - grey
    frames = [
        frame
        for dark in (True, False)
        for frame in _frames(_marks(is_edge & (is_darker == dark)), dark)
    ]
    return [frame for frame in frames if _stands_out(grey, frame)]


def _around(grey: Grey, extreme: np.ufunc) -> Grey:
    """The lowest or highest of each 5 × 5 pixels; scipy's filters take ten times as long."""
    found = np.pad(grey, 2, "edge")
    for step in (1, 1, 2):
        found = extreme(found[step:], found[:-step])
        found = extreme(found[:, step:], found[:, :-step])
    return found


def _marks(inked: NDArray[np.bool_]) -> Boxes:
    rows = np.flatnonzero(inked.any(1))
    boxes = [
        (across.start, band[0] + down.start, across.stop, band[0] + down.stop)
        for band in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
        if len(band)
        for down, across in ndimage.find_objects(
            ndimage.label(inked[band[0] : band[-1] + 1], np.ones((3, 3)))[0]
        )
    ]
    return np.array(boxes, np.int64).reshape(-1, 4).T


def _frames(marks: Boxes, dark: bool) -> Iterator[Frame]:
    width, height = marks[2:] - marks[:2]
    usable = np.flatnonzero((height >= _LOWEST_MARK) & (width < 25 * height))
    letters = marks[:, usable[np.argsort(-height[usable])[:_MOST_MARKS]]]
    if not letters.size:
        return
    numbers = _line_numbers(letters)
    order = np.argsort(numbers)
    lines = np.split(letters[:, order], np.flatnonzero(np.diff(numbers[order])) + 1, axis=1)
    starts = np.searchsorted(numbers[order], np.arange(len(lines)))
    across, down = np.maximum.reduceat(letters[2:, order], starts, 1) - np.minimum.reduceat(
        letters[:2, order], starts, 1
    )
    marks = marks[:, np.argsort(marks[3])]
    for number in np.flatnonzero((down >= _LOWEST_LINE) & (across > 1.8 * down)):
        yield _frame(_with_dots(lines[number], marks), _tilt(lines[number]), dark)


def _line_numbers(letters: Boxes) -> NDArray[np.int32]:
    """A letter is in one line with those of its size that follow it closely."""
    left, top, right, bottom = letters
    middle, height = (top + bottom) / 2, bottom - top
    # Heights are doubled, so that the next word is nearer than the next line.
    beginnings = cKDTree(np.stack([left, 2 * middle], 1))
    ends = np.stack([right + height / 2, 2 * middle], 1)
    others = beginnings.query(ends, _NEIGHBOURS)[1].clip(max=len(left) - 1).ravel()
    own = np.arange(len(left)).repeat(_NEIGHBOURS)
    taller, lower = np.maximum(height[own], height[others]), np.minimum(height[own], height[others])
    shared = np.minimum(bottom[own], bottom[others]) - np.maximum(top[own], top[others])
    gap = np.maximum(left[others] - right[own], left[own] - right[others])
    joined = (shared > 0.6 * lower) & (taller < 2.4 * lower) & (gap < _WIDEST_GAP * taller)
    links = coo_array((joined[joined], (own[joined], others[joined])), (len(left),) * 2)
    numbers: NDArray[np.int32] = connected_components(links, directed=False)[1]
    return numbers


def _with_dots(line: Boxes, marks: Boxes) -> Boxes:
    """With the dots and accents that hover over it. The marks are in order of their bottoms."""
    (left, top), (right, bottom) = line[:2].min(1), line[2:].max(1)
    height = bottom - top
    near = marks[:, slice(*marks[3].searchsorted([top - 0.2 * height, top + 0.3 * height]))]
    is_small = (near[2:] - near[:2]).max(0) < 0.4 * height
    return np.hstack([line, near[:, is_small & (near[0] > left) & (near[2] < right + height / 4)]])


def _tilt(line: Boxes) -> float:
    """The median slope between the feet of letters that are half a line apart."""
    ordered = line[:, np.argsort(line[0] + line[2])]
    if (half := line.shape[1] // 2) < 4:
        return 0
    left, _, right, bottom = ordered[:, half : 2 * half] - ordered[:, :half]
    slope = float(np.median(2 * bottom / np.maximum(left + right, 1)))
    return math.atan(slope) if abs(slope) < _STEEPEST else 0


def _frame(line: Boxes, tilt: float, dark: bool) -> Frame:
    left, top, right, bottom = line
    cos, sin, middle = math.cos(tilt), math.sin(tilt), (left + right) / 2
    lean, rise = (top + bottom) / 2 * sin, middle * sin
    return Frame(
        left=float((left * cos + lean).min()),
        top=float((top * cos - rise).min()),
        right=float((right * cos + lean).max()),
        bottom=float((bottom * cos - rise).max()),
        tilt=tilt,
        dark=dark,
    )


def _stands_out(grey: Grey, frame: Frame) -> bool:
    """Whether its ink differs the right way from a calm ground.

    The paper beside dark letters makes a row of light marks too, and grain makes rows of both.
    """
    left, top, width, height = frame.box
    patch = grey[max(top - 2, 0) : top + height + 2, max(left, 0) : left + width]
    if patch.shape[1] <= _GRAIN:
        return False
    ground = patch[[0, -1]].astype(int)
    is_calm = np.median(abs(ground[:, _GRAIN:] - ground[:, :-_GRAIN])) < 0.3 * patch.std()
    return bool(is_calm and (np.median(ground) - patch.mean()) * (1 if frame.dark else -1) > 2)
