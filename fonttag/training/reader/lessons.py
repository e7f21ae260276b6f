"""Lines of text with what they say, drawn afresh for each step."""

import random
import string
import unicodedata
from collections.abc import Sequence

import numpy as np

from fonttag.fonts.typeface import Ink, Typeface
from fonttag.identify.lines import MARGIN, draw_line, fit_to_line
from fonttag.identify.reading import ACCENTS, OWN_LETTERS, PUNCTUATION
from fonttag.specimens.alphabet import LATIN, Alphabet

LINE_WIDTH = 320
_LONGEST = 0.82 * LINE_WIDTH
"""The rest is room for the camera to stretch into."""
_MOST_CHARACTERS = 18
_CASED_SCRIPTS = ("абвгдежзиклмнопрстуфхцчшыьюя", "αβγδεζηθικλμνξοπρστυφχψω")


def lesson(
    face: Typeface, alphabet: Alphabet, words: Sequence[str], chance: random.Random
) -> tuple[Ink, str]:
    """A line in another script says nothing: the reader should not find Latin letters in it."""
    phrase = " ".join(_word(face, words, chance) for _ in range(chance.choice([1, 2, 3, 4, 4])))
    other, is_latin = chance.choice(_CASED_SCRIPTS), alphabet.script == LATIN
    if not is_latin:
        phrase = alphabet.spell(phrase)
    elif chance.random() < 0.12 and face.box(other[-1]):
        phrase, is_latin = "".join(c if c == " " else chance.choice(other) for c in phrase), False
    case = chance.choices([str.lower, str.capitalize, str.title, str.upper], [5, 4, 5, 7])[0]
    if is_latin and alphabet.boxes["x"].top > 0.93 * alphabet.boxes["X"].top:
        case = str.upper  # it has only capitals
    cased = case(phrase)[:_MOST_CHARACTERS].replace("Ð", "Đ")  # they look the same
    text = "".join(c for c in cased if c == " " or face.box(c))
    tracking = chance.triangular(-0.06, 0.3, 0) * (chance.random() < 0.3)
    # Letters further along a line may reach higher or lower than these.
    framing = chance.choice(["", "", "", "d", "dp"])

    def width() -> float:
        return fit_to_line(face, text + framing)[0] * (face.advance(text) + tracking * len(text))

    while (length := width()) > _LONGEST:
        text = text[: min(int(len(text) * _LONGEST / length), len(text) - 1)]
    line = draw_line(face, text.strip(), LINE_WIDTH, tracking, framing)
    centred = np.roll(line, int(LINE_WIDTH - length) // 2 - MARGIN, 1)
    return centred, unicodedata.normalize("NFD", " ".join(text.split())) if is_latin else ""


def _word(face: Typeface, words: Sequence[str], chance: random.Random) -> str:
    """Many are broken or random: names and logos are in no dictionary."""
    kind = chance.choices([None, string.ascii_lowercase, string.digits], [16, 2, 2])[0]
    word = "".join(chance.choices(kind, k=chance.randint(1, 6))) if kind else chance.choice(words)
    start = chance.choice([0, 0, chance.randrange(len(word))])
    letters = list(word[start : start + chance.randint(2, 10)])
    if chance.random() < 0.5:
        at = chance.randrange(len(letters))
        forms = (unicodedata.normalize("NFC", letters[at] + accent) for accent in ACCENTS)
        if usual := [form for form in forms if not form[1:] and form < "ƀ" and face.box(form)]:
            letters[at] = chance.choice(usual)
    if chance.random() < 0.15 and face.box(own := chance.choice(OWN_LETTERS)):
        letters[chance.randrange(len(letters))] = own
    if chance.random() < 0.3:
        at = chance.choice([0, len(letters), len(letters), chance.randint(0, len(letters))])
        letters.insert(at, chance.choice(PUNCTUATION))
    return "".join(letters)
