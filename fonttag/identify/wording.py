"""The ways in which a line may have been written: as it is read or typed, close or spaced out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from scipy import ndimage

from fonttag.errors import FontError
from fonttag.fonts.opening import font_errors
from fonttag.fonts.typeface import Ink, Typeface
from fonttag.identify.finding import otsu_level
from fonttag.identify.lettering import Lettering
from fonttag.identify.lines import LINE_HEIGHT, MARGIN, draw_line, fit_to_line, trim
from fonttag.identify.overlay import Overlay, Placing
from fonttag.identify.quoting import words_on
from fonttag.identify.reading import joined, read

_LONGEST_LINE, _SHORTEST_PART = 2400, 2 * LINE_HEIGHT
_TYPED_BONUS, _SPACED_BONUS, _PART_BONUS = 0.05, -0.01, -0.03
_TIGHTEST = -0.1
_WIDE_GAP, _USUAL_GAP = 20, 10


@dataclass(frozen=True)
class Wording:
    text: str
    overlay: Overlay
    is_sure: bool
    bonus: float
    """What is added to its fit when it competes with others."""
    framing: str = ""
    """The rest of the line, whose letters may reach higher or lower."""
    is_spaced: bool = False
    """Its letters were moved apart or together, as in many a logo."""

    def place(self, face: Typeface | None) -> Placing | None:
        """None if the face cannot write it."""
        with suppress(FontError), font_errors():
            if face and all(face.box(c) for c in self.text if c.isalnum()):
                return self.overlay.place(self._draw(face))
        return None

    def _draw(self, face: Typeface) -> Ink:
        line = trim(draw_line(face, self.text, _LONGEST_LINE, framing=self.framing))
        if not self.is_spaced:
            return line
        width, size = self.overlay.seen.shape[1], fit_to_line(face, self.text + self.framing)[0]
        tracking = max((width - line.shape[1]) / (len(self.text) - 1) / size, _TIGHTEST)
        return trim(draw_line(face, self.text, width + MARGIN, tracking, self.framing))


def wordings_of(lettering: Lettering, typed: str) -> Iterator[Wording]:
    """Of its longest line. What was `typed` may be a part of that, all of it, or all the lines."""
    passage = [line for line in lettering.lines if line.frame in lettering.block]
    line = max(passage, key=lambda line: line.frame.width)
    ink = _closed_up(line.ink)
    if typed:
        texts = list(dict.fromkeys([words_on(line, passage, typed), typed]))
        yield from _ways(texts, ink, _TYPED_BONUS, is_sure=True)

    reading = read(ink)
    words = reading.words()
    if line.is_cut_short:  # its last word may be too
        words = words[:-1] or words
    # A sign that the reader does not know spoils only its own word.
    sure = [joined(list(run)) for is_sure, run in groupby(words, lambda w: w.is_sure) if is_sure]
    whole, part = joined(words), max(sure, key=lambda run: run.right - run.left, default=None)
    parts = [(whole, 0.0)]
    if part and _SHORTEST_PART < part.right - part.left < whole.right - whole.left:
        parts.append((part, _PART_BONUS))
    for each, bonus in parts:
        own = ink[:, each.left : each.right]
        yield from _ways(each.texts, own, bonus, each.is_sure, framing=reading.text)


def _ways(
    texts: Sequence[str], ink: Ink, bonus: float, is_sure: bool, framing: str = ""
) -> Iterator[Wording]:
    """Each text with the font's own spacing, and the first spaced out."""
    if texts and ink.shape[1] > 2 * MARGIN:
        overlay = Overlay(ink)
        yield from (Wording(text, overlay, is_sure, bonus, framing) for text in texts)
        if len(texts[0]) > 1:
            yield Wording(texts[0], overlay, is_sure, bonus + _SPACED_BONUS, framing, True)


def _closed_up(ink: Ink) -> Ink:
    """Letters that stand far apart would each be read as a word."""
    is_paper = (ink[MARGIN:-MARGIN] <= otsu_level(ink)).all(0)
    gaps = [gap for [gap] in ndimage.find_objects(ndimage.label(is_paper)[0])[1:-1]]
    widths = [gap.stop - gap.start for gap in gaps]
    # A joined script has gaps only between its words.
    if len(gaps) < max(ink.shape[1] / LINE_HEIGHT / 2, 2) or np.median(widths) < _WIDE_GAP:
        return ink
    excess, kept = int(np.median(widths)) - _USUAL_GAP, np.ones(ink.shape[1], bool)
    for gap, width in zip(gaps, widths, strict=True):
        times = 2 if width > 2 * excess + _WIDE_GAP else 1  # a space is spaced on both sides
        kept[gap][2:-2][: times * excess] = False
    return ink[:, kept]
