"""Cut a line of text out of a picture, level and at the recogniser's size."""

import cmath
import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from fonttag.fonts.typeface import Ink
from fonttag.identify.lines import INK_HEIGHT, LINE_HEIGHT, MARGIN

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
    width = min(round(frame.width / pixel) + 2 * MARGIN, _LONGEST_LINE)
    # Sampling cannot shrink without aliasing, so average before it and after it.
    before = max(int(pixel / 1.5), 1)
    after = math.ceil(pixel / before)
    turn = cmath.rect(1 / before, frame.tilt)
    step = turn * pixel / after
    corner = turn * complex(frame.left - MARGIN * pixel, frame.top - MARGIN * pixel)
    line = (picture.reduce(before) if before > 1 else picture).transform(
        (width * after, LINE_HEIGHT * after),
        Image.Transform.AFFINE,
        (step.real, -step.imag, corner.real, step.imag, step.real, corner.imag),
        Image.Resampling.BICUBIC,
        fillcolor=_edge_colour(picture),
    )
    return line.reduce(after)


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
