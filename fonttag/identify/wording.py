"""The second, closer comparison: draw the picture's own words in each candidate."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from fonttag.errors import FontError
from fonttag.faces.face import Face
from fonttag.fonts.opening import font_errors
from fonttag.fonts.typeface import Ink, Typeface
from fonttag.identify.index import open_faces
from fonttag.identify.lettering import Lettering, Line
from fonttag.identify.lines import draw_line, trim
from fonttag.identify.overlay import agreement
from fonttag.identify.recogniser import Floats, Recogniser

_WINDOWS = 2
_LONGEST_LINE = 2400
_OVERLAY_WEIGHT = 2


def likeness_in_words(
    lettering: Lettering, text: str, faces: Sequence[Face], recogniser: Recogniser
) -> Floats:
    """Each face's likeness to the longest line when it writes the same; NaN if it cannot."""
    line, words = _longest_line(lettering.lines, text)
    drawn = [_draw(face, words) for face in open_faces(faces)]
    able = [ink for ink in drawn if ink is not None]
    likeness = np.full(len(faces), np.nan, np.float32)
    if able:
        seen, *copies = recogniser.look([line.ink, *able], _WINDOWS)
        cosines = np.array([copy.embedding for copy in copies]) @ seen.embedding
        overlays = np.array([agreement(line.ink, ink) for ink in able])
        stretches = np.abs(np.log([ink.shape[1] / line.ink.shape[1] for ink in able]))
        # The pixels count for less where the words, or the picture, let no face fit them well.
        trust = _OVERLAY_WEIGHT * overlays.max().clip(0) ** 2
        blend = (cosines + trust * (overlays - stretches / 2)) / (1 + trust)
        likeness[[ink is not None for ink in drawn]] = blend
    return likeness


def _longest_line(lines: list[Line], text: str) -> tuple[Line, str]:
    """With the words that fall on it, taking all letters to be equally wide."""
    widths = np.array([line.frame.width for line in lines])
    longest, words = int(widths.argmax()), text.split()
    lengths = np.array([len(word) + 1 for word in words])
    middles = (np.cumsum(lengths) - lengths / 2) / lengths.sum()
    line_of = np.searchsorted(np.cumsum(widths) / widths.sum(), middles)
    own = [word for word, number in zip(words, line_of, strict=True) if number == longest]
    return lines[longest], " ".join(own or words)


def _draw(face: Typeface | None, text: str) -> Ink | None:
    with suppress(FontError), font_errors():
        if face and all(face.box(character) for character in text if character.isalnum()):
            return trim(draw_line(face, text, _LONGEST_LINE))
    return None
