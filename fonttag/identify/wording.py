"""The second, closer comparison: draw the picture's own words in each candidate."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

import numpy as np
from scipy import ndimage

from fonttag.errors import FontError
from fonttag.fonts.opening import font_errors
from fonttag.fonts.typeface import Ink, Typeface
from fonttag.identify.lettering import Line
from fonttag.identify.lines import draw_line, trim
from fonttag.identify.overlay import agreement
from fonttag.identify.reading import Reader, Transcript
from fonttag.identify.recogniser import Floats, Recogniser

Faces = Sequence[Typeface | None]

_WINDOWS = 2
_LONGEST_LINE = 2400
_READ_WITH = 3
_BLURS = (0, 1, 1.6, 2.4)
_INDEX_WEIGHT, _OVERLAY_WEIGHT, _STRETCH_WEIGHT = 0.5, 2, 0.15
_TYPED_BONUS, _WELL_READ = 0.05, 0.75


def likeness_in_words(
    line: Line, typed: str | None, faces: Faces, likeness: Floats, recogniser: Recogniser
) -> Floats:
    """Each face's likeness once it writes what the line says; NaN if it cannot.

    The faces come with their `likeness` so far, best first. The line is read as well as `typed`,
    which may be only a part of it.
    """
    read = reader_of(faces).read(line.ink)
    words = read if line.is_cut_short else Transcript(read.text, "")
    if typed:
        told = Transcript(typed, "")
        if _fit(line.ink, told, faces) + _TYPED_BONUS > _fit(line.ink, words, faces):
            words = told
    drawn = [_draw(face, words) for face in faces]
    is_able = np.array([ink is not None for ink in drawn])
    closer = np.full(len(faces), np.nan, np.float32)
    # Where the best face so far lacks the letters, and they fit badly, the script is not Latin.
    if not is_able.any() or not (typed or is_able[0] or _fit(line.ink, words, faces) > _WELL_READ):
        return closer
    able = [ink for ink in drawn if ink is not None]
    blur = max(_BLURS, key=lambda blur: agreement(line.ink, ndimage.gaussian_filter(able[0], blur)))
    able = [ndimage.gaussian_filter(ink, blur) for ink in able]
    seen, *copies = recogniser.look([line.ink, *able], _WINDOWS)
    cosines = np.array([copy.embedding for copy in copies]) @ seen.embedding
    overlays = np.array([agreement(line.ink, ink) for ink in able])
    stretches = np.abs(np.log([ink.shape[1] / line.ink.shape[1] for ink in able]))
    # The pixels count for less where the words, or the picture, let no face fit them well.
    trust = _OVERLAY_WEIGHT * overlays.max().clip(0) ** 2
    pixels = overlays - _STRETCH_WEIGHT * stretches
    total = cosines + _INDEX_WEIGHT * likeness[is_able] + trust * pixels
    closer[is_able] = total / (1 + _INDEX_WEIGHT + trust)
    return closer


def reader_of(faces: Faces) -> Reader:
    with suppress(FontError), font_errors():
        return Reader(
            list(islice((f for f in faces if f and (f.box("a") or f.box("A"))), _READ_WITH))
        )
    return Reader([])


def _fit(seen: Ink, words: Transcript, faces: Faces) -> float:
    """With the likeliest faces that can write the words; 0 if none can."""
    drawn = (ink for face in faces if (ink := _draw(face, words)) is not None)
    return max((agreement(seen, ink) for ink in islice(drawn, _READ_WITH)), default=0)


def _draw(face: Typeface | None, words: Transcript) -> Ink | None:
    with suppress(FontError), font_errors():
        if face and words.text and all(face.box(c) for c in words.text if c.isalnum()):
            return trim(draw_line(face, words.text, _LONGEST_LINE, framing=words.framing))
    return None
