"""The lines of text that each face is drawn in for training."""

import random
import re
import string
from functools import cache

import numpy as np

from fonttag.fonts.typeface import Ink, Typeface
from fonttag.identify.lines import draw_line
from fonttag.specimens.alphabet import Alphabet
from fonttag.training.corpus.corpus import vocabulary

LINE_WIDTH = 256
# All faces draw from one pool: a text that only one face had would give that face away.
_POOL = 240


@cache
def _texts() -> list[tuple[str, str]]:
    """Phrases, each with its punctuation."""
    chance = random.Random(0)
    english = sorted({w for tag in vocabulary() for w in re.findall("[a-z]{2,}", tag.meaning)})

    def word() -> str:
        kind = chance.choices([None, string.ascii_lowercase, string.digits], [14, 5, 1])[0]
        return (
            "".join(chance.choices(kind, k=chance.randint(1, 7)))
            if kind
            else chance.choice(english)
        )

    cases = chance.choices([str.lower, str.capitalize, str.title, str.upper], [5, 4, 5, 6], k=_POOL)
    return [
        (
            case(" ".join(word() for _ in range(chance.choice([1, 2, 2, 3])))),
            chance.choice(" " * 20 + ".,!?&'-"),
        )
        for case in cases
    ]


def paint_lines(face: Typeface, alphabet: Alphabet, count: int) -> Ink:
    """The first half of the lines keep the font's own spacing; the second half vary it."""
    chance = random.Random(repr(face.declared()))
    lines = []
    for number, (phrase, mark) in enumerate(chance.sample(_texts(), count)):
        text = alphabet.spell(phrase).replace(" ", f"{mark} ".lstrip() or " ", 1).strip()
        tracking = chance.triangular(-0.05, 0.2, 0) if number >= count // 2 else 0
        lines.append(draw_line(face, text, LINE_WIDTH, tracking))
    return np.stack(lines)
