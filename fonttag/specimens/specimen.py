"""What the tag model sees of a face. Training and scanning both draw it here."""

import string
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fonttag.card import Layout
from fonttag.errors import FontError
from fonttag.fonts.typeface import Ink, Typeface
from fonttag.specimens.alphabet import LATIN, Alphabet, choose_alphabet

MEASURES = {
    "latin": 0,
    "capital-size": 0.7,
    "x-height": 0.72,
    "ascender": 1.06,
    "descender": 0.3,
    "lower-width": 0.73,
    "upper-width": 0.92,
    "i-to-m": 0.35,
    "advance-spread": 0.25,
    "fill": 0.88,
    "top-spread": 0.15,
    "foot-spread": 0.05,
    "case-likeness": 0.14,
}
"""Each with the ordinary value that stands in when a face has no Latin letters to measure."""
_MARGIN = 3
_SMALLEST_LETTER = 0.05
_LARGEST_MEASURE = 3


@dataclass(frozen=True)
class Specimen:
    strips: Ink
    """Shaped (strips, height, width)."""
    measures: NDArray[np.float32]
    """One number for each of MEASURES."""
    script: str
    """The ISO 15924 code of what was drawn."""


def draw_specimen(face: Typeface, layout: Layout) -> Specimen:
    """Raises FontError rather than give a blank picture."""
    alphabet = choose_alphabet(face)
    strips = draw_strips(face, alphabet, layout)
    if not strips.any():
        raise FontError("its glyphs draw nothing")
    return Specimen(strips, measure(alphabet), alphabet.script)


def draw_strips(face: Typeface, alphabet: Alphabet, layout: Layout) -> Ink:
    """Every face gets capitals of one height, so that its em size does not matter."""
    foot, height = alphabet.body()
    size = layout.capital / height
    shape, origin = (layout.height, layout.width), (_MARGIN, layout.baseline + foot * size)
    strips = [face.draw(alphabet.spell(text), size, shape, origin) for text in layout.texts]
    squares = [_square(face, alphabet, letter, layout.height) for letter in layout.letters]
    if squares:
        strips += np.hsplit(np.hstack(squares), len(squares) * layout.height // layout.width)
    return np.stack(strips)


def _square(face: Typeface, alphabet: Alphabet, letter: str, side: int) -> Ink:
    """One letter in the same place in every face, so that a model can compare like with like."""
    left, bottom, right, top, _ = alphabet.boxes[letter]
    size = (side - 2 * _MARGIN) / max(right - left, top - bottom, _SMALLEST_LETTER)
    origin = (side - (left + right) * size) / 2, (side + (top + bottom) * size) / 2
    return face.draw(alphabet.spell(letter), size, (side, side), origin)


def measure(alphabet: Alphabet) -> NDArray[np.float32]:
    """Proportions of the whole alphabet, which a few strips cannot show, in capital heights."""
    if alphabet.script != LATIN or not alphabet.spell("a").isascii():
        return np.array(list(MEASURES.values()), np.float32)
    foot, height = alphabet.body()
    boxes = np.array([alphabet.boxes[c] for c in string.ascii_letters])
    left, bottom, right, top, advance = (boxes - [0, foot, 0, foot, 0]).T / height
    width, advance = right - left, np.maximum(advance, 0.01)
    lower, upper = slice(26), slice(26, 52)

    def of(letters: str) -> list[int]:
        return [string.ascii_letters.index(c) for c in letters]

    values = [
        1,
        height,
        top[of("uvwxz")].mean(),
        top[of("bdhkl")].mean(),
        -bottom[of("gpqy")].mean(),
        advance[lower].mean(),
        advance[upper].mean(),
        advance[of("il")].sum() / advance[of("mw")].sum(),
        advance.std() / advance.mean(),
        width.sum() / advance.sum(),
        top[lower].std(),
        bottom[of(string.ascii_uppercase)].std(),
        np.abs(width[lower] / width[lower].mean() - width[upper] / width[upper].mean()).mean(),
    ]
    return np.clip(np.array(values, np.float32), -_LARGEST_MEASURE, _LARGEST_MEASURE)
