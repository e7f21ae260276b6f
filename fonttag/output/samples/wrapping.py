"""Break a paragraph into lines."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise

_WORD = re.compile(r"[^ ]+ ?")
_JOINER = "\N{ZERO WIDTH JOINER}"
_VIRAMA = 9
_CLOSING = ("Mn", "Mc", "Me", "Cf", "Pe", "Pf", "Po")


def wrap(paragraph: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Lines end at spaces, and inside a word only if no line could hold it, as in Chinese."""
    line = ""
    for word in _WORD.findall(paragraph):
        for piece in [word] if fits(word.rstrip(" ")) else _clusters(word):
            if line and not fits((line + piece).rstrip(" ")):
                yield line.rstrip(" ")
                line = ""
            line += piece
    yield line


def _clusters(word: str) -> list[str]:
    """No line starts with a mark or closing punctuation, or inside a conjunct."""
    clusters = [word[0]]
    for before, character in pairwise(word):
        joined = before == _JOINER or unicodedata.combining(before) == _VIRAMA
        closes = unicodedata.category(character) in _CLOSING and character != before
        if joined or closes or character == " ":
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters
