"""Choose the letters that a face is judged by: Latin, else its own script, else its signs."""

import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import cycle, islice
from statistics import median

from fonttag.errors import FontError
from fonttag.fonts.typeface import Box, Typeface
from fonttag.specimens.signs import (
    FLAT_CAPITALS,
    LETTER_CATEGORIES,
    accented_letters,
    are_dingbats,
    is_mostly_signs,
    is_patched,
)
from fonttag.specimens.writable import writable

LATIN = "Latn"
SIGNS = "Zsym"
"""The ISO 15924 code for a face that has no letters."""
ANCIENT = (
    *("Xsux", "Xpeo", "Ugar", "Egyp", "Hluw", "Mero", "Merc", "Lina", "Linb", "Cprt", "Cpmn"),
    *("Runr", "Ogam", "Orkh", "Hung", "Phnx", "Sarb", "Narb", "Ital", "Cari", "Lyci", "Lydi"),
)
"""Scripts of clay and stone, which no tag of type design describes."""

_NO_SCRIPT = {"Zyyy", "Zinh", "Zzzz", LATIN}
_ENOUGH_LATIN = 20
_ENOUGH_LETTERS = 12
_LARGEST_ALPHABET = 400
_LOWEST_CAPITAL = 0.25


@dataclass(frozen=True)
class Alphabet:
    """Stands a character with ink in for each ASCII letter, so any face can draw any word."""

    script: str
    stand_ins: Mapping[str, str]
    boxes: Mapping[str, Box]
    signs: "Alphabet | None" = None
    """The first choice, where only a second look found letters."""

    def spell(self, text: str) -> str:
        return "".join(self.stand_ins.get(character, "") for character in text)

    def body(self) -> tuple[float, float]:
        """The foot and the height of a typical capital, in ems."""
        letters = FLAT_CAPITALS if self.script == LATIN else string.ascii_uppercase
        boxes = [self.boxes[letter] for letter in letters]
        foot = median(box.bottom for box in boxes)
        return foot, max(median(box.top for box in boxes) - foot, _LOWEST_CAPITAL)


@lru_cache(maxsize=1)  # a scan draws and measures a face several times
def choose_alphabet(face: Typeface) -> Alphabet:
    """Raises FontError when the face has no glyph with ink."""
    first = _first_look(face, face.characters())
    if first.script != SIGNS or face.symbolic:
        return first
    # Blanks, as for the rare syllables of a Korean font, can hide the letters that it does draw.
    second = _overlooked_latin(face) or _first_look(face, writable(face) or face.characters())
    return first if second.script == SIGNS else replace(second, signs=first)


def fingerprint_alphabet(face: Typeface) -> Alphabet:
    """Stored labels are matched by these glyphs, so the choice must never change."""
    alphabet = choose_alphabet(face)
    return alphabet.signs or alphabet


def _first_look(face: Typeface, characters: Set[int]) -> Alphabet:
    written = frozenset[int]() if face.symbolic or is_mostly_signs(characters) else characters
    latin = _inked(face, (c for c in string.ascii_letters if ord(c) in written))
    if len(latin.keys() | {c.swapcase() for c in latin}) >= 2 * _ENOUGH_LATIN and not are_dingbats(
        latin
    ):
        spare = cycle(latin)
        stand_ins = {
            c: c if c in latin else c.swapcase() if c.swapcase() in latin else next(spare)
            for c in string.ascii_letters
        }
        return _complete(face, LATIN, stand_ins, latin)

    script, letters = _main_script(sorted(written))
    capitals = _inked(face, (c for c in letters if not c.islower()), most=26)
    small = _inked(face, (c for c in letters if c.islower()), most=26)
    if len(capitals) + len(small) < _ENOUGH_LETTERS:
        script, small = SIGNS, {}
        capitals = _inked(face, map(chr, sorted(characters)), most=52)
    if not (capitals or small):
        raise FontError("none of its characters has ink that can be drawn")
    stand_ins = dict(zip(string.ascii_uppercase, cycle(capitals or small), strict=False))
    stand_ins |= zip(string.ascii_lowercase, cycle(small or reversed(capitals)), strict=False)
    return _complete(face, script, stand_ins, capitals | small)


def _overlooked_latin(face: Typeface) -> Alphabet | None:
    """The letters of a coding font that is patched with icons, or of a subset of accented ones."""
    characters = face.characters()
    if is_patched(characters):
        latin = _inked(face, string.ascii_letters)
        if len(latin) == len(string.ascii_letters) and not are_dingbats(latin):
            return _complete(face, LATIN, {c: c for c in latin}, latin)
    accented = _inked(face, accented_letters(characters))
    if not accented:
        return None
    bases = {unicodedata.normalize("NFD", c)[0]: c for c in reversed(accented)}
    spare = cycle(accented)
    stand_ins = {c: bases.get(c) or next(spare) for c in string.ascii_letters}
    return _complete(face, LATIN, stand_ins, accented)


def _complete(
    face: Typeface, script: str, stand_ins: dict[str, str], boxes: Mapping[str, Box]
) -> Alphabet:
    digits = _inked(face, string.digits) if script == LATIN else {}
    own = {c: c for c in [*digits, " "]}
    return Alphabet(script, stand_ins | own, {c: boxes[other] for c, other in stand_ins.items()})


def _inked(face: Typeface, characters: Iterable[str], most: int | None = None) -> dict[str, Box]:
    return dict(islice(((c, box) for c in characters if (box := face.box(c))), most))


def _main_script(code_points: list[int]) -> tuple[str, list[str]]:
    """The script with the most letters, and its plain letters."""
    from fontTools.unicodedata import script as script_of

    letters = [
        (script, c)
        for c in map(chr, code_points)
        if unicodedata.category(c) in LETTER_CATEGORIES
        and ("가" <= c <= "힣" or not unicodedata.decomposition(c))  # new Pythons split Hangul
        and (script := script_of(c)) not in _NO_SCRIPT
    ]
    if not letters:
        return SIGNS, []
    [(main, count)] = Counter(script for script, _ in letters).most_common(1)
    if main == "Grek" and ord("ά") not in code_points and ord("∞") in code_points:
        return SIGNS, []  # the letters of formulas, which cannot write Greek
    # Neighbouring syllables and ideographs share their parts, so spread the choice over them.
    step = count // 40 if count > _LARGEST_ALPHABET else 1
    return main, [c for script, c in letters if script == main][::step]
