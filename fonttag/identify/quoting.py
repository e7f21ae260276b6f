"""Find where in a picture the words that the user typed stand."""

import math
from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np
from PIL import Image

from fonttag.identify.cutting import as_ink, cut
from fonttag.identify.lettering import Line
from fonttag.identify.reading import read

_ALIKE = str.maketrans("i1!0", "lllo", " \n\t")
_SAYS_IT, _SURELY = 0.6, 0.85
_MOST_READ = 100
_LETTERS_A_HEIGHT = 1.8


def line_saying(text: str, picture: Image.Image, lines: Sequence[Line]) -> Line | None:
    """The line that has most of the words."""
    wanted = _plain(text)

    def oddness(line: Line) -> float:
        return abs(math.log(_LETTERS_A_HEIGHT * line.frame.length / len(wanted)))

    best, most = None, 0.0
    for line in sorted(lines, key=oddness)[:_MOST_READ] if len(lines) > 1 else ():
        said = read(as_ink(cut(picture, line.frame), line.frame.dark)).text
        if (shared := _shared(_plain(said), wanted)) > most:
            best, most = line, shared
        if most >= _SURELY * len(wanted):
            break
    return best


def words_on(line: Line, lines: Sequence[Line], text: str) -> str:
    """The words that fall on one of these lines, taking all letters to be equally wide."""
    widths, words = np.array([each.frame.width for each in lines]), text.split()
    lengths = np.array([len(word) + 1 for word in words])
    middles = (np.cumsum(lengths) - lengths / 2) / lengths.sum()
    line_of = np.searchsorted(np.cumsum(widths) / widths.sum(), middles)
    own = [word for word, number in zip(words, line_of, strict=True) if lines[number] is line]
    return " ".join(own or words)


def _plain(text: str) -> str:
    return text.lower().translate(_ALIKE)


def _shared(said: str, wanted: str) -> float:
    """How many letters agree where the two overlap best; 0 if that could be chance."""
    anchor = SequenceMatcher(None, said, wanted, autojunk=False).find_longest_match()
    shift = anchor.a - anchor.b
    ours, theirs = said[max(shift, 0) :], wanted[max(-shift, 0) :]
    length = min(len(ours), len(theirs))
    ratio = SequenceMatcher(None, ours[:length], theirs[:length], autojunk=False).ratio()
    is_enough = ratio * length >= _SAYS_IT * min(len(said), len(wanted))
    return ratio * length if is_enough else 0
