"""The characters that a face draws. Trial fonts, subsets and Korean fonts map others to blanks."""

import unicodedata
from collections.abc import Sequence, Set
from functools import cache

from fonttag.fonts.typeface import Typeface

_FIRST_IDEOGRAPH = 0x2E80
_ACCENTS = set(range(0x300, 0x34F))
_HANGUL_FILLERS = {0x3164, 0xFFA0}


def plainly_writable(face: Typeface) -> Set[int]:
    """Less the blank letters and signs below the ideographs.

    A nameless font's fingerprint holds this set, so it must never change.
    """
    mapped = face.characters()
    return _less_blanks(face, mapped, [*_inked_characters() & mapped])


def writable(face: Typeface) -> Set[int]:
    """Less all the other blanks too."""
    plainly = plainly_writable(face)
    high = [code for code in plainly if _FIRST_IDEOGRAPH <= code <= 0x10FFFF]
    suspects = [*filter(_has_ink, face.maybe_blank(high)), *_ACCENTS & plainly]
    return _less_blanks(face, plainly, suspects)


def _less_blanks(face: Typeface, codes: Set[int], suspects: Sequence[int]) -> Set[int]:
    """A glyph without ink may still be shaped into others that have it."""
    boxless = face.boxless(suspects)
    blanks = {code for code in boxless if not face.draw(chr(code), 16, (64, 64), (24, 40)).any()}
    return codes - blanks if blanks else codes


def _has_ink(code: int) -> bool:
    category = unicodedata.category(chr(code))
    return (category[0] in "LNPS" or category == "Co") and code not in _HANGUL_FILLERS


@cache
def _inked_characters() -> Set[int]:
    return set(filter(_has_ink, range(_FIRST_IDEOGRAPH)))
