"""The form in which the recogniser sees text, drawn or photographed: a line of one height."""

import numpy as np

from fonttag.fonts.typeface import Ink, Typeface

LINE_HEIGHT = 64
INK_HEIGHT = 50
"""A picture does not tell where the baseline is, so a line is scaled by its ink."""
WINDOW_WIDTH = 160
MARGIN = (LINE_HEIGHT - INK_HEIGHT) // 2
_LOWEST_INK = 0.2


def draw_line(face: Typeface, text: str, width: int, tracking: float = 0, framing: str = "") -> Ink:
    """The text on a line `width` pixels wide, cut off where it runs past that.

    It leaves room above and below for the letters in `framing`.
    """
    size, baseline = fit_to_line(face, text + framing)
    first = face.box(text[0]) if text else None
    origin = (MARGIN - (first.left * size if first else 0), baseline)
    return face.draw(text, size, (LINE_HEIGHT, width), origin, tracking)


def fit_to_line(face: Typeface, text: str) -> tuple[float, float]:
    """The size and the baseline with which the text's ink fills a line."""
    boxes = [box for character in set(text) if (box := face.box(character))]
    bottom = min((box.bottom for box in boxes), default=0)
    size = INK_HEIGHT / max(max((box.top for box in boxes), default=0) - bottom, _LOWEST_INK)
    return size, MARGIN + INK_HEIGHT + bottom * size


def trim(line: Ink) -> Ink:
    """The line without the paper after its last letter."""
    inked = np.flatnonzero(line.max(0) > 64)
    return line[:, : inked[-1] + 1 + MARGIN] if inked.size else line


def with_paper(line: Ink, before: int, after: int) -> Ink:
    """The line with more columns of its own ground."""
    return np.pad(line, ((0, 0), (before, after)), constant_values=np.percentile(line, 25))


def windows(line: Ink, count: int) -> Ink:
    """Evenly spaced windows on a line, shaped (count, LINE_HEIGHT, WINDOW_WIDTH)."""
    padded = with_paper(line, 0, max(WINDOW_WIDTH - line.shape[1], 0))
    starts = np.linspace(0, padded.shape[1] - WINDOW_WIDTH, count).round().astype(int)
    return np.stack([padded[:, start : start + WINDOW_WIDTH] for start in starts])
