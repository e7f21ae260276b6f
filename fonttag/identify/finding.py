"""Propose where the lines of text are in a picture. The recogniser picks among the proposals."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from fonttag.identify.cutting import Frame
from fonttag.identify.marks import lines_in
from fonttag.identify.recogniser import Floats

_SEARCH_PIXELS = 700_000
_FAINTEST_INK = 10
_LEAST_SHARE_OF_PEAK = 0.3


def propose_lines(picture: Image.Image) -> list[Frame]:
    """Frames for dark and for light ink, at a coarse and a fine scale."""
    shrink = max(math.ceil((picture.width * picture.height / _SEARCH_PIXELS) ** 0.5), 1)
    colours = np.asarray(picture.reduce(shrink), np.float32)
    tone = colours @ _contrast_axis(colours)
    frames: list[Frame] = []
    side = min(tone.shape)
    for reach in {side, *([side // 8] if side > 200 else [])}:
        for sign in (1, -1):
            for frame in lines_in(_ink(sign * tone, reach), dark=sign < 0):
                if not any(frame.repeats(other) for other in frames):
                    frames.append(frame)
    return [frame.enlarged(shrink) for frame in frames if not _is_grain(tone, frame)]


def _is_grain(tone: Floats, frame: Frame) -> bool:
    """In a stroke each pixel is much like the one above it; in gravel or noise it is not."""
    left, top, width, height = frame.box
    patch = tone[max(top, 0) : top + height + 1, max(left, 0) : left + width + 1]
    return bool(np.diff(patch, axis=0).var() > 1.3 * patch.var())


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
    faint = (2 * level + np.median(height[height <= level])) / 3
    marks, _ = ndimage.label(height > faint, np.ones((3, 3)))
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
