"""The second, closer comparison: draw the picture's own words in each candidate."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np

from fonttag.errors import FontError
from fonttag.fonts.opening import font_errors
from fonttag.fonts.typeface import Ink, Typeface
from fonttag.identify.lines import MARGIN, draw_line, fit_to_line, trim
from fonttag.identify.overlay import Overlay, Placing
from fonttag.identify.reading import Transcript
from fonttag.identify.recogniser import Floats, Recogniser

Faces = Sequence[Typeface | None]

_LONGEST_LINE = 2400
_TRIED_WITH, _FINALISTS, _WINDOWS = 4, 12, 2
_INDEX_WEIGHT, _OVERLAY_WEIGHT, _STRETCH_WEIGHT = 0.5, 4, 0.1
_TYPED_BONUS, _SPACED_BONUS = 0.05, -0.03
_WELL_READ = 0.8
"""If no face fits better, the line was misread or is in another script."""
_TIGHTEST = -0.1


@dataclass(frozen=True)
class _Wording:
    """One way in which the line may have been written."""

    text: str
    overlay: Overlay
    is_spaced: bool
    """Its letters were moved apart or together, as in many a logo."""
    bonus: float

    def place(self, face: Typeface | None) -> Placing | None:
        with suppress(FontError), font_errors():
            if face and all(face.box(c) for c in self.text if c.isalnum()):
                return self.overlay.place(self._draw(face))
        return None

    def fit(self, faces: Faces) -> float:
        """With the likeliest faces that can write it."""
        placings = islice(filter(None, map(self.place, faces)), _TRIED_WITH)
        return self.bonus + max((placing.fit for placing in placings), default=-1)

    def _draw(self, face: Typeface) -> Ink:
        line = trim(draw_line(face, self.text, _LONGEST_LINE))
        if not self.is_spaced:
            return line
        width = self.overlay.seen.shape[1]
        tracking = (width - line.shape[1]) / (len(self.text) - 1) / fit_to_line(face, self.text)[0]
        return trim(draw_line(face, self.text, width + MARGIN, max(tracking, _TIGHTEST)))


@dataclass(frozen=True)
class Comparison:
    text: str
    finalists: list[int]
    """The places of the faces that came closest."""
    likeness: Floats


def compare_in_words(
    ink: Ink, read: Transcript, typed: str, faces: Faces, likeness: Floats, recogniser: Recogniser
) -> Comparison | None:
    """How like the line the faces are when they write it. None if its words are unknown.

    The faces come with their `likeness` so far, best first. What was `typed` may be only a part of
    the line, so it competes with what was read.
    """
    wordings = [
        *_wordings(read.texts, ink[:, : read.width], 0),
        *_wordings([typed] if typed else [], ink, _TYPED_BONUS),
    ]
    if not (wording := max(wordings, key=lambda wording: wording.fit(faces), default=None)):
        return None
    placings = {n: placing for n, face in enumerate(faces) if (placing := wording.place(face))}
    finalists = sorted(placings, key=lambda n: -placings[n].fit - _INDEX_WEIGHT * likeness[n])
    if not (finalists := finalists[:_FINALISTS]):
        return None
    copies, fits = zip(*(wording.overlay.compare(placings[n]) for n in finalists), strict=True)
    if max(fits) < _WELL_READ and wording.text != typed:
        return None
    seen, *looks = recogniser.look([wording.overlay.seen, *copies], _WINDOWS)
    cosines = np.array([look.embedding for look in looks]) @ seen.embedding
    pixels = np.square(fits) - _STRETCH_WEIGHT * np.array([placings[n].stretch for n in finalists])
    # The pixels count for less where the words, or the picture, let no face fit them well.
    trust = _OVERLAY_WEIGHT * max(fits) ** 4
    total = cosines + _INDEX_WEIGHT * likeness[finalists] + trust * pixels
    return Comparison(wording.text, finalists, total / (1 + _INDEX_WEIGHT + trust))


def _wordings(texts: Sequence[str], ink: Ink, bonus: float) -> Iterator[_Wording]:
    if texts:
        overlay = Overlay(ink)
        yield from (_Wording(text, overlay, False, bonus) for text in texts)
        if len(texts[0]) > 1:
            yield _Wording(texts[0], overlay, True, bonus + _SPACED_BONUS)
