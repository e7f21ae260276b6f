"""Draw a text in a face of the library."""

import math
import unicodedata

import numpy as np

from fonttag.errors import FontError
from fonttag.faces.face import Face
from fonttag.fonts.typeface import Ink, Typeface
from fonttag.output.samples.direction import is_right_to_left, visual_runs
from fonttag.output.samples.subsets import open_for
from fonttag.output.samples.wrapping import wrap
from fonttag.search.results import DEFAULT_PREVIEW
from fonttag.specimens.alphabet import LATIN, choose_alphabet

LONGEST_SAMPLE = 500
_STAND_IN_TEXT = "ABcde FGhij KLmno"
_USUAL_CAPITAL = 0.7
_OVERHANG = 0.3
_LEADING = 1.3


def draw_sample(face: Face, text: str | None, size: float, width: int, shrink: float = 0.5) -> Ink:
    """The ink of the text, trimmed, at about `size` pixels an em and at most `width` wide.

    A face that cannot write the text shows letters of its own. A line that is too long is drawn
    smaller, down to `shrink` times the size, then wrapped. Dots end a text past LONGEST_SAMPLE.
    The default text keeps to one line.

    Raises FontError when the file has gone or changed.
    """
    try:
        wanted = _shortened(text or "") or DEFAULT_PREVIEW
        typeface = open_for(face, wanted)
        paragraphs = _writable(typeface, wanted).split("\n")
        size *= _enlargement(typeface)
        longest = max(_length(typeface, paragraph) for paragraph in paragraphs)
        room = min(longest, width / (shrink * size))
        size = min(size, width / room)
        lines = [
            _draw_line(typeface, line, size, width, is_right_to_left(paragraph))
            for paragraph in paragraphs
            for line in wrap(paragraph, lambda line: _length(typeface, line) <= room)
        ]
        ink = _stacked(lines[:1] if wanted == DEFAULT_PREVIEW else lines, size)
    except Exception as error:  # the file may hold anything since it was scanned
        raise FontError(f"cannot draw {face.path}: {error}") from error
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not rows.size:
        raise FontError(f"{face.path} draws nothing for this text")
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1][:, :width]


def _shortened(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.splitlines())
    text = "\n".join(filter(None, lines))
    return text if len(text) <= LONGEST_SAMPLE else f"{text[:LONGEST_SAMPLE]}..."


def _writable(typeface: Typeface, text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    letters = {c for c in text if c.isalnum()}
    missing = {c for c in letters if not typeface.box(c)}
    if not missing:
        return text
    other_case = {c for c in missing if len(c.swapcase()) == 1 and typeface.box(c.swapcase())}
    if 2 * len(missing - other_case) < len(letters):
        return "".join(c.swapcase() if c in other_case else c for c in text)
    alphabet = choose_alphabet(typeface)
    return alphabet.spell(DEFAULT_PREVIEW if alphabet.script == LATIN else _STAND_IN_TEXT)


def _enlargement(typeface: Typeface) -> float:
    """Fonts fill their em very differently; bring the capitals toward one height."""
    capital = typeface.box("H")
    return min(max(_USUAL_CAPITAL / (capital.top - capital.bottom), 0.5), 2) if capital else 1


def _length(typeface: Typeface, line: str) -> float:
    return abs(sum(map(typeface.advance, visual_runs(line)))) + _OVERHANG


def _draw_line(typeface: Typeface, line: str, size: float, width: int, backwards: bool) -> Ink:
    runs = visual_runs(line, backwards)
    advances = [typeface.advance(run) for run in runs]
    # Swashes reach far beyond the advance and the em.
    shape = (math.ceil(4 * size), math.ceil(width + 3 * size))
    indent = round(width - size * (abs(sum(advances)) + _OVERHANG)) if backwards else 0
    ink, x = np.zeros(shape, np.uint8), size + max(indent, 0)
    for run, advance in zip(runs, advances, strict=True):
        np.maximum(ink, typeface.draw(run, size, shape, (x, round(2.5 * size))), out=ink)
        x += advance * size
    return ink


def _stacked(lines: list[Ink], size: float) -> Ink:
    """Lines are evenly spaced, and far enough apart that their ink never meets."""
    inked = np.flatnonzero(np.any(lines, axis=(0, 2)))
    step = max(round(_LEADING * size), int(inked[-1] - inked[0]) + 2 if inked.size else 0)
    height, width = lines[0].shape
    ink = np.zeros((height + step * (len(lines) - 1), width), np.uint8)
    for number, line in enumerate(lines):
        ink[number * step :][:height] |= line
    return ink
