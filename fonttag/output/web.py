"""A face for a web page: a file that browsers load, or else a picture of the text."""

import math
from dataclasses import dataclass

import numpy as np
import uharfbuzz as hb

from fonttag.errors import FontError, UsageError
from fonttag.faces.face import Copy, Face
from fonttag.fonts.archives import font_bytes
from fonttag.fonts.formats import SFNT_SIGNATURES, WEB_SIGNATURES
from fonttag.fonts.opening import font_errors, open_typeface
from fonttag.fonts.opentype import OpenTypeFont
from fonttag.fonts.typeface import Ink
from fonttag.output.samples.direction import is_right_to_left, visual_runs
from fonttag.output.samples.drawing import LONGEST_SAMPLE
from fonttag.output.samples.wrapping import wrap

LARGEST_WHOLE = 4_000_000
MOST_PIXELS = 50_000_000
_MIDDLE = 0.325  # of a line, in ems above its baseline


@dataclass(frozen=True)
class WebFont:
    data: bytes
    partial: bool
    """It may lack characters that the face has, but none of the text that it was made for."""


def web_font(face: Face, text: str) -> WebFont | None:
    """None for what no browser draws, such as Type 1 and bitmaps. Raises FontError."""
    copy = _copy_for(face, text)
    data, split = _read(copy), any(each.coverage != copy.coverage for each in face.copies)
    if data.startswith(WEB_SIGNATURES):
        return WebFont(data, split)
    if not data.startswith(SFNT_SIGNATURES):
        return None
    font = OpenTypeFont(hb.Face(data, copy.index))
    if font.pixels_only() or not len(font.face.unicodes):
        return None
    large = len(data) > LARGEST_WHOLE
    if not (large or data.startswith(b"ttcf")):  # a browser takes a collection's first face
        return WebFont(data, split)
    wanted = hb.SubsetInput()
    wanted.keep_everything()
    if large:
        wanted.glyph_set.clear()
        wanted.unicode_set.clear()
        wanted.unicode_set.update({*map(ord, text)})
    try:
        return WebFont(hb.subset(font.face, wanted).blob.data, large or split)
    except RuntimeError:
        return None


def draw_text(
    face: Face, text: str, size: float, width: int, leading: float = 1.25, wrapped: bool = True
) -> Ink:
    """Set the text as a browser would, at `size` pixels an em, in lines `leading` ems apart.

    The picture is at most `width` wide. What the face lacks is left blank. Raises FontError.
    """
    copy, text = _copy_for(face, text), text[:LONGEST_SAMPLE]
    data = _read(copy)
    with font_errors():
        typeface = open_typeface(data, copy.index, copy.axes)

        def length(line: str) -> float:
            return size * abs(sum(map(typeface.advance, visual_runs(line))))

        lines = list(wrap(text, lambda line: length(line) <= width)) if wrapped else [text]
        width = min(width, math.ceil(max(map(length, lines)) + size / 4))
    shape = math.ceil(len(lines) * leading * size), width
    if not (min(shape) > 0 and math.prod(shape) <= MOST_PIXELS):
        raise UsageError(f"a picture of text has from 1 to {MOST_PIXELS:,} pixels")
    ink, backwards = np.zeros(shape, np.uint8), is_right_to_left(text)
    with font_errors():
        for number, line in enumerate(lines):
            x = width - length(line) if backwards else 0
            baseline = round(size * ((number + 0.5) * leading + _MIDDLE))
            for run in visual_runs(line, backwards):
                np.maximum(ink, typeface.draw(run, size, shape, (x, baseline)), out=ink)
                x += size * typeface.advance(run)
    return ink


def _copy_for(face: Face, text: str) -> Copy:
    """A web font may come as several files, each with some of its characters."""
    return next((copy for copy in face.copies if copy.covers(text)), face.copies[0])


def _read(copy: Copy) -> bytes:
    try:
        return font_bytes(copy.path)
    except OSError as error:
        raise FontError(f"cannot read {copy.path}: {error.strerror}") from error
