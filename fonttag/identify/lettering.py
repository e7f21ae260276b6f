"""Lines of text as the recogniser has seen them, and the lines that are in one font."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from fonttag.fonts.typeface import Ink
from fonttag.identify.angles import slant_of
from fonttag.identify.cutting import Frame, as_ink
from fonttag.identify.finding import otsu_level
from fonttag.identify.lines import INK_HEIGHT, LINE_HEIGHT, MARGIN
from fonttag.identify.recogniser import Floats, Impression, Recogniser, unit

_IS_TEXT, SURELY_TEXT = 0.9, 0.97
_FAINTEST_STROKES = 5
_FEWEST_STROKES = 1.2
_CAMERAS_ROLL, _LEAST_SLANT = 0.12, 0.04
_WIDEST_SHOWN = 1000


@dataclass(frozen=True, eq=False)
class Line:
    frame: Frame
    picture: Image.Image
    """The line, or the start of a long one."""
    ink: Ink
    seen: Impression

    @cached_property
    def is_text(self) -> float:
        return float(self.seen.is_text.mean())

    @property
    def is_cut_short(self) -> bool:
        return self.picture.width < INK_HEIGHT * self.frame.length

    @property
    def is_sure(self) -> bool:
        return self.is_text > SURELY_TEXT

    @cached_property
    def density(self) -> float:
        return stroke_density(self.picture)

    @property
    def promise(self) -> float:
        return self.is_text * self.density * math.sqrt(self.frame.width)

    @cached_property
    def _slant(self) -> float:
        if not self.frame.tilt:
            return 0
        y, x = np.nonzero(self.ink > otsu_level(self.ink))
        return slant_of(x + 1j * y)

    @property
    def out_of_plumb(self) -> float:
        """How far its stems lean in the picture: 1 is the most that a hand turns a camera."""
        return abs(self._slant + math.tan(self.frame.tilt)) / _CAMERAS_ROLL

    @property
    def camera_slant(self) -> float:
        """On a sign seen from the side, stems are plumb, and lean once the line is turned level."""
        return self._slant if self.out_of_plumb < 1 and abs(self._slant) > _LEAST_SLANT else 0

    def is_lettering(self, two_toned: float) -> bool:
        """The model knows badly framed text, but takes clouds and plain shapes for letters."""
        if self.is_text < _IS_TEXT or self.density < _FAINTEST_STROKES:
            return False
        inked = self.ink > otsu_level(self.ink)
        strokes = (inked[20:48, 1:] > inked[20:48, :-1]).sum(1).mean()
        return bool(
            strokes > _FEWEST_STROKES
            and np.corrcoef(inked.ravel(), self.ink.ravel())[0, 1] ** 2 > two_toned
        )


@dataclass(frozen=True)
class Lettering:
    lines: list[Line]
    """The few that were looked at closely, from the top down."""
    block: list[Frame]
    """The most prominent line, and those that adjoin it."""
    frames: list[Frame]
    """Every line in the font, from the top down."""

    @property
    def embedding(self) -> Floats:
        return unit(np.sum([line.seen.is_text @ line.seen.embeddings for line in self.lines], 0))

    @property
    def tags(self) -> Floats:
        chances: Floats = np.concatenate([line.seen.tags for line in self.lines]).mean(0)
        return chances

    def picture(self) -> Image.Image:
        width = min(max(line.picture.width for line in self.lines), _WIDEST_SHOWN)
        stack = Image.new(
            "RGB", (width, LINE_HEIGHT * len(self.lines)), self.lines[0].picture.getpixel((0, 0))
        )
        for number, line in enumerate(self.lines):
            stack.paste(line.picture, (0, number * LINE_HEIGHT))
        return stack


def look_at(
    cuts: Iterable[tuple[Frame, Image.Image]], recogniser: Recogniser, windows: int
) -> list[Line]:
    parts = [(frame, picture, as_ink(picture, frame.dark)) for frame, picture in cuts]
    seen = recogniser.look([ink for *_, ink in parts], windows)
    return [Line(*part, each) for part, each in zip(parts, seen, strict=True)]


def stroke_density(line: Image.Image) -> float:
    """Text that is framed tightly and level fills the frame with upright edges."""
    colours = np.asarray(line.reduce(2), np.float32)[MARGIN // 2 + 1 : -MARGIN // 2]
    return float(np.linalg.norm(np.diff(colours, axis=1), axis=2).mean())
