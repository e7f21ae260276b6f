"""The characters that a face draws. Trial fonts, subsets and Korean fonts map others to blanks."""

import unicodedata
from collections.abc import Set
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
    blanks = {code for code in _inked_characters() & mapped if _is_blank(face, chr(code))}
    return mapped - blanks if blanks else mapped


def writable(face: Typeface) -> Set[int]:
    """Less all the other blanks too."""
    plainly = plainly_writable(face)
    high = [code for code in plainly if _FIRST_IDEOGRAPH <= code <= 0x10FFFF]
    suspects = [*filter(_has_ink, face.maybe_blank(high)), *_ACCENTS & plainly]
    blanks = {code for code in suspects if _is_blank(face, chr(code))}
    return plainly - blanks if blanks else plainly


def _is_blank(face: Typeface, character: str) -> bool:
    """A glyph without ink may still be shaped into others that have it."""
    return not (face.box(character) or face.draw(character, 16, (64, 64), (24, 40)).any())


def _has_ink(code: int) -> bool:
    category = unicodedata.category(chr(code))
    return (category[0] in "LNPS" or category == "Co") and code not in _HANGUL_FILLERS


@cache
def _inked_characters() -> Set[int]:
    return set(filter(_has_ink, range(_FIRST_IDEOGRAPH)))
