"""The lettering that a picture is about: its most prominent line, and others in the same font."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from fonttag.fonts.typeface import Ink
from fonttag.identify.cutting import Frame, as_ink, cut
from fonttag.identify.finding import otsu_level, propose_lines
from fonttag.identify.lines import LINE_HEIGHT, MARGIN
from fonttag.identify.recogniser import Floats, Impression, Recogniser, unit

_MOST_PROPOSALS, _MOST_LOOKED_AT = 48, 12
_MOST_LINES = 4
_FIRST_LOOK, _CLOSE_LOOK = 2, 10
_IS_TEXT, _SURELY_TEXT = 0.9, 0.98
_FAINTEST_STROKES = 5
_TWO_TONED = 0.7
_FEWEST_STROKES = 1.2
_SAME_FONT = 0.55


@dataclass(frozen=True)
class Line:
    frame: Frame
    picture: Image.Image
    ink: Ink
    seen: Impression

    @property
    def is_text(self) -> float:
        return float(self.seen.is_text.mean())


@dataclass(frozen=True)
class Lettering:
    lines: list[Line]
    """From the top down."""

    @property
    def embedding(self) -> Floats:
        return unit(np.sum([line.seen.is_text @ line.seen.embeddings for line in self.lines], 0))

    @property
    def tags(self) -> Floats:
        chances: Floats = np.concatenate([line.seen.tags for line in self.lines]).mean(0)
        return chances

    def picture(self) -> Image.Image:
        width = max(line.picture.width for line in self.lines)
        stack = Image.new(
            "RGB", (width, LINE_HEIGHT * len(self.lines)), self.lines[0].picture.getpixel((0, 0))
        )
        for number, line in enumerate(self.lines):
            stack.paste(line.picture, (0, number * LINE_HEIGHT))
        return stack


def find_lettering(picture: Image.Image, recogniser: Recogniser) -> Lettering | None:
    """None when nothing in the picture looks like a line of text."""
    frames = sorted(propose_lines(picture), key=lambda frame: -frame.width)[:_MOST_PROPOSALS]
    cuts = sorted(((frame, cut(picture, frame)) for frame in frames), key=lambda c: -_promise(*c))
    lines = _look(cuts[:_MOST_LOOKED_AT], recogniser, _FIRST_LOOK)
    apart: list[Line] = []
    for line in sorted(lines, key=lambda line: -line.is_text * _promise(line.frame, line.picture)):
        if _is_lettering(line) and not any(line.frame.overlaps(other.frame) for other in apart):
            apart.append(line)
    if not apart:
        return None
    lead = max(
        (line for line in apart if _is_heading(line, apart[0])), key=_height, default=apart[0]
    )
    chosen = [line for line in apart if line is not lead and _continues(line, lead)]
    in_order = sorted([lead, *chosen][:_MOST_LINES], key=lambda line: line.frame.top)
    return Lettering(
        _look([(line.frame, line.picture) for line in in_order], recogniser, _CLOSE_LOOK)
    )


def _look(
    cuts: list[tuple[Frame, Image.Image]], recogniser: Recogniser, windows: int
) -> list[Line]:
    inks = [as_ink(picture, frame.dark) for frame, picture in cuts]
    seen = recogniser.look(inks, windows)
    return [Line(*framed, ink, each) for framed, ink, each in zip(cuts, inks, seen, strict=True)]


def _is_lettering(line: Line) -> bool:
    """The model knows badly framed text, but takes clouds and plain shapes for letters."""
    inked = line.ink > otsu_level(line.ink)
    if inked.all() or not inked.any():
        return False
    two_toned = np.corrcoef(inked.ravel(), line.ink.ravel())[0, 1] ** 2
    strokes = (inked[20:48, 1:] > inked[20:48, :-1]).sum(1).mean()
    return bool(
        line.is_text > _IS_TEXT
        and two_toned > _TWO_TONED
        and strokes > _FEWEST_STROKES
        and _stroke_density(line.picture) > _FAINTEST_STROKES
    )


def _stroke_density(line: Image.Image) -> float:
    """Text that is framed tightly and level fills the frame with upright edges."""
    colours = np.asarray(line.reduce(2), np.float32)[MARGIN // 2 + 1 : -MARGIN // 2]
    return float(np.linalg.norm(np.diff(colours, axis=1), axis=2).mean())


def _promise(frame: Frame, line: Image.Image) -> float:
    return _stroke_density(line) * math.sqrt(frame.width)


def _height(line: Line) -> float:
    return line.frame.height


def _is_heading(line: Line, clearest: Line) -> bool:
    """Small print makes the longer line, but people ask about the large letters."""
    is_word = line.frame.width > 2 * _height(line) and line.is_text > _SURELY_TEXT
    is_clear = _stroke_density(line.picture) > 0.4 * _stroke_density(clearest.picture)
    return is_word and is_clear and _height(line) > 1.5 * _height(clearest)


def _continues(line: Line, lead: Line) -> bool:
    same_way = line.frame.dark == lead.frame.dark and abs(line.frame.tilt - lead.frame.tilt) < 0.02
    return same_way and float(line.seen.embedding @ lead.seen.embedding) > _SAME_FONT
