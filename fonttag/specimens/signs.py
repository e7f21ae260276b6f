"""Tell fonts of signs from fonts of letters, where that is plain without a model."""

import string
import unicodedata
from collections.abc import Mapping, Set
from itertools import islice
from statistics import fmean, median

from fonttag.fonts.typeface import Box

LETTER_CATEGORIES = ("Lu", "Ll", "Lo")
FLAT_CAPITALS = "BDEHIKLMNTZ"

_ASCII = frozenset(range(0x21, 0x7F))
_ACCENTED = frozenset([*range(0x100, 0x250), *range(0x1E00, 0x1F00)])
_FEW_LETTERS = 130
_SIGNS_A_LETTER = 6
_NARROW, _WIDE, _LOW = "ijlI", "mwMW", "acemnorsuvwx"
_FEWEST_IN_ORDER = 0.7
_MOST_UNEVEN = 0.06


def is_mostly_signs(characters: Set[int]) -> bool:
    """Icon and maths fonts often carry a bare alphabet or two among their hundreds of signs."""
    if len(characters) < _SIGNS_A_LETTER * len(string.ascii_letters) or ord("ä") in characters:
        return False
    letters = (c for c in characters if unicodedata.category(chr(c)) in LETTER_CATEGORIES)
    count = len(list(islice(letters, _FEW_LETTERS)))
    return count < _FEW_LETTERS and count * _SIGNS_A_LETTER < len(characters)


def is_patched(characters: Set[int]) -> bool:
    """Besides its icons it has all of ASCII, which a font of icons has no use for."""
    icons = sum(unicodedata.category(chr(code)) == "Co" for code in characters)
    return characters >= _ASCII and 2 * icons > len(characters)


def accented_letters(characters: Set[int]) -> list[str]:
    """The Latin letters of a web subset that has many of them and no plain ones, else none."""
    if characters & set(map(ord, string.ascii_lowercase)):
        return []
    letters = [c for c in map(chr, sorted(characters & _ACCENTED)) if c.isalpha()]
    return letters if len(letters) >= len(string.ascii_letters) else []


def are_dingbats(boxes: Mapping[str, Box]) -> bool:
    """Whether the glyphs at the Latin letters have neither the widths nor the heights of letters.

    Block capitals have no narrow letters and handwriting is uneven, but neither is both.
    """
    if not boxes.keys() >= set(_NARROW + _WIDE):
        return False
    widths = {c: (boxes[c].advance, boxes[c].right - boxes[c].left) for c in _NARROW + _WIDE}
    if fmean([widths[a] < widths[b] for a in _NARROW for b in _WIDE]) >= _FEWEST_IN_ORDER:
        return False
    return fmean([_unevenness(boxes, FLAT_CAPITALS), _unevenness(boxes, _LOW)]) > _MOST_UNEVEN


def _unevenness(boxes: Mapping[str, Box], letters: str) -> float:
    heights = [boxes[c].top - boxes[c].bottom for c in letters if c in boxes]
    usual = median(heights)
    return fmean([abs(height / usual - 1) for height in heights])
