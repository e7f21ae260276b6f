"""Cut a line of text out of a picture, level and at the recogniser's size."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from PIL import Image

from fonttag.fonts.typeface import Ink
from fonttag.identify.lines import INK_HEIGHT, LINE_HEIGHT, MARGIN

Box = tuple[int, int, int, int]
"""Left, top, width and height in pixels."""

_LONGEST_LINE = 4000


@dataclass(frozen=True)
class Frame:
    """The bounds of a line's ink, in a picture turned level by `tilt` radians."""

    left: float
    top: float
    right: float
    bottom: float
    tilt: float = 0
    dark: bool = True

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def length(self) -> float:
        """Its width in heights."""
        return self.width / self.height

    @cached_property
    def box(self) -> Box:
        """Upright bounds, in the picture as it is."""
        turn = cmath.rect(1, self.tilt)
        sides, ends = (self.left, self.right), (self.top, self.bottom)
        corners = [complex(x, y) * turn for x in sides for y in ends]
        xs, ys = [each.real for each in corners], [each.imag for each in corners]
        left, top = math.floor(min(xs)), math.floor(min(ys))
        return left, top, math.ceil(max(xs)) - left, math.ceil(max(ys)) - top

    def start(self, heights: float) -> Self:
        """Its first part, at most this many times as long as high."""
        return replace(self, right=min(self.right, self.left + heights * self.height))

    def repeats(self, other: "Frame") -> bool:
        sides = ("left", "top", "right", "bottom")
        gap = max(abs(getattr(self, side) - getattr(other, side)) for side in sides)
        return (self.dark, self.tilt) == (other.dark, other.tilt) and gap < 0.05 * self.height

    def overlaps(self, other: "Frame") -> bool:
        return self._holds_middle_of(other) or other._holds_middle_of(self)

    def _holds_middle_of(self, other: "Frame") -> bool:
        middle = complex(other.left + other.right, other.top + other.bottom) / 2
        seen = middle * cmath.rect(1, other.tilt - self.tilt)
        return self.left < seen.real < self.right and self.top < seen.imag < self.bottom


def cut(picture: Image.Image, frame: Frame) -> Image.Image:
    """The framed line in colour, LINE_HEIGHT high. Past the picture's edge it shows its ground."""
    pixel = frame.height / INK_HEIGHT
    left, top, across, down = frame.start(_LONGEST_LINE / INK_HEIGHT).box
    room = math.ceil(2 * MARGIN * pixel) + 2
    origin = max(left - room, 0), max(top - room, 0)
    far = min(left + across + room, picture.width), min(top + down + room, picture.height)
    picture = picture.crop((*origin, *far))
    width = min(round(frame.width / pixel) + 2 * MARGIN, _LONGEST_LINE)
    # Sampling cannot shrink without aliasing, so average before it and after it.
    before = max(int(pixel / 1.5), 1)
    after = math.ceil(pixel / before)
    turn = cmath.rect(1 / before, frame.tilt)
    step = turn * pixel / after
    corner = turn * complex(frame.left - MARGIN * pixel, frame.top - MARGIN * pixel)
    corner -= complex(*origin) / before
    line = (picture.reduce(before) if before > 1 else picture).transform(
        (width * after, LINE_HEIGHT * after),
        Image.Transform.AFFINE,
        (step.real, -step.imag, corner.real, step.imag, step.real, corner.imag),
        Image.Resampling.BICUBIC,
        fillcolor=_edge_colour(picture),
    )
    return line.reduce(after)


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, tops, widths, heights = np.array(list(boxes)).T
    left, top = int(lefts.min()), int(tops.min())
    return left, top, int((lefts + widths).max()) - left, int((tops + heights).max()) - top


def as_ink(line: Image.Image, dark: bool) -> Ink:
    """One channel along the colours' main contrast, with the ink high."""
    colours = np.asarray(line, np.float32).reshape(-1, 3)
    colours -= colours.mean(0)
    axis = np.linalg.eigh(colours.T @ colours)[1][:, -1]
    tone = colours @ axis * (-1 if (axis.sum() > 0) == dark else 1)
    scaled = (tone - tone.min()) * 255 / max(np.ptp(tone), 1)
    ink: Ink = scaled.round().astype(np.uint8).reshape(line.height, line.width)
    return ink


def _edge_colour(picture: Image.Image) -> tuple[int, ...]:
    small = np.asarray(picture.resize((32, 32), Image.Resampling.NEAREST))
    edge = np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]])
    return tuple(np.median(edge, axis=0).astype(int).tolist())
