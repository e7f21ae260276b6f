"""Cut a line of text out of a picture, level and at the recogniser's size."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fonttag.fonts.typeface import Ink
from fonttag.identify.lines import INK_HEIGHT, LINE_HEIGHT, MARGIN

Box = tuple[int, int, int, int]
"""Left, top, width and height in pixels."""
Points = NDArray[np.complex128]

_LONGEST_LINE, _PIECES_A_HEIGHT = 4000, 3
_SIDES = ("left", "top", "right", "bottom")


@dataclass(frozen=True)
class Bend:
    """The circle that a line runs along: over its top, or its bottom if `radius` is negative."""

    centre: complex
    radius: float

    def curl(self, points: Points) -> Points:
        """Where points of a level line come to lie. Those at the circle's apex stay."""
        level = points - self.centre
        curled: Points = self.centre + 1j * level.imag * np.exp(1j * level.real / self.radius)
        return curled

    def unroll(self, points: Points) -> Points:
        rays = (points - self.centre) * math.copysign(1, self.radius) * 1j
        return self.centre + self.radius * np.angle(rays) - 1j * np.copysign(abs(rays), self.radius)


@dataclass(frozen=True)
class Frame:
    """The bounds of a line's ink, in a picture that is turned level by `tilt`, or unrolled."""

    left: float
    top: float
    right: float
    bottom: float
    tilt: float = 0
    dark: bool = True
    bend: Bend | None = None
    slant: float = 0
    """How far to the right the camera has made upright stems lean, as a slope."""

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
        return _around(self.outline(self.left, self.right, margin=0))

    def outline(self, left: float, right: float, margin: float) -> Points:
        """Points of the picture above and below the line, from one end to the other."""
        pieces = math.ceil(_PIECES_A_HEIGHT * (right - left) / self.height) if self.bend else 1
        down = np.array([[self.top - margin], [self.bottom + margin]])
        along = np.linspace(left, right, pieces + 1)
        return self._in_picture(along - self.slant * (down - down.mean()) + 1j * down)

    def _in_picture(self, points: Points) -> Points:
        return self.bend.curl(points) if self.bend else points * cmath.rect(1, self.tilt)

    def start(self, heights: float) -> Self:
        """Its first part, at most this many times as long as high."""
        return replace(self, right=min(self.right, self.left + heights * self.height))

    def enlarged(self, times: int) -> Self:
        bend = self.bend and Bend(times * self.bend.centre, times * self.bend.radius)
        return replace(self, bend=bend, **{side: times * getattr(self, side) for side in _SIDES})

    def repeats(self, other: "Frame") -> bool:
        gap = max(abs(getattr(self, side) - getattr(other, side)) for side in _SIDES)
        is_alike = (self.dark, self.tilt, self.bend) == (other.dark, other.tilt, other.bend)
        return is_alike and gap < 0.05 * self.height

    def overlaps(self, other: "Frame") -> bool:
        return self._holds_middle_of(other) or other._holds_middle_of(self)

    def _holds_middle_of(self, other: "Frame") -> bool:
        seen = self.bend.unroll(other._middle) if self.bend else other._middle
        seen = seen * cmath.rect(1, -self.tilt)
        return bool(self.left < seen.real < self.right and self.top < seen.imag < self.bottom)

    @cached_property
    def _middle(self) -> Points:
        middle = np.array(complex(self.left + self.right, self.top + self.bottom) / 2)
        return self._in_picture(middle)


def cut(picture: Image.Image, frame: Frame) -> Image.Image:
    """The framed line in colour, LINE_HEIGHT high. Past the picture's edge it shows its ground."""
    pixel = frame.height / INK_HEIGHT
    width = min(round(frame.length * INK_HEIGHT) + 2 * MARGIN, _LONGEST_LINE)
    start = frame.left - MARGIN * pixel
    outline = frame.outline(start, start + width * pixel, MARGIN * pixel)
    left, top, across, down = _around(outline)
    room = math.ceil(MARGIN * pixel) + 2
    origin = max(left - room, 0), max(top - room, 0)
    far = min(left + across + room, picture.width), min(top + down + room, picture.height)
    picture = picture.crop((*origin, *far))
    # Sampling cannot shrink without aliasing, so average before it and after it.
    before = max(int(pixel / 1.5), 1)
    after = math.ceil(pixel / before)
    above, below = (outline - complex(*origin)) / before
    quads = np.stack([above[:-1], below[:-1], below[1:], above[1:]], 1).view(float).tolist()
    edges = np.linspace(0, width * after, len(above)).round().astype(int).tolist()
    pieces = [(first, 0, last, LINE_HEIGHT * after) for first, last in pairwise(edges)]
    line = (picture.reduce(before) if before > 1 else picture).transform(
        (width * after, LINE_HEIGHT * after),
        Image.Transform.MESH,
        list(zip(pieces, quads, strict=True)),
        Image.Resampling.BICUBIC,
        fillcolor=_edge_colour(picture),
    )
    return line.reduce(after)


def _around(points: Points) -> Box:
    left, top = math.floor(points.real.min()), math.floor(points.imag.min())
    return left, top, math.ceil(points.real.max()) - left, math.ceil(points.imag.max()) - top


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
