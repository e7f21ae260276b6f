"""Read what a line of text says."""

import math
import string
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from fonttag.card import shipped_model
from fonttag.fonts.typeface import Ink
from fonttag.identify.recogniser import Floats

if TYPE_CHECKING:
    from fonttag.torchscript import Network

PUNCTUATION = ".,-&!?'’:/()%@$€+"
ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327"
CHARACTERS = f"\0 {string.ascii_letters}{string.digits}{PUNCTUATION}{ACCENTS}"
"""What the network tells apart. The first stands for the columns between two characters."""

_STEP, _PAPER = 4, 32
_SURE = 0.75
"""The probability of a reading, for each of its characters."""
_BOLDNESS = (0, 1.5, 3.5)
"""In doubt the network leaves a letter out, so further readings count its silence for less."""
_WIDTHS = 128
"""Lines are padded to multiples of this, since torch prepares itself anew for each size."""


@dataclass(frozen=True)
class Transcript:
    texts: tuple[str, ...]
    """The likeliest reading first. Another script than Latin gives none, or nonsense."""
    is_sure: bool
    width: int
    """The columns of the line that the text takes."""


def read(line: Ink, whole_words: bool = False) -> Transcript:
    """With `whole_words` the last word is left out, as the line's end may have cut it."""
    width = line.shape[1]
    padding = (0, 0), (_PAPER, _PAPER + -width % _WIDTHS)
    [[odds]] = _network()(np.pad(line, padding, constant_values=np.percentile(line, 25))[None])
    spaces = np.flatnonzero(odds.argmax(1) == CHARACTERS.index(" "))
    if whole_words and (end := spaces.max(initial=0) * _STEP - _PAPER) > width / 3:
        odds, width = odds[: spaces.max()], min(int(end) + _STEP // 2, width)
    texts = [_spelled(odds, boldness) for boldness in _BOLDNESS]
    is_sure = odds.max(1).sum() > len(texts[0]) * math.log(_SURE)
    return Transcript(tuple(dict.fromkeys(texts)) if texts[0] else (), bool(is_sure), width)


def _spelled(odds: Floats, boldness: float) -> str:
    """The likeliest character of each column, and each run of one only once."""
    best = np.where(odds[:, 0] - boldness > odds[:, 1:].max(1), 0, odds[:, 1:].argmax(1) + 1)
    text = "".join(CHARACTERS[number] for number, _ in groupby(best) if number)
    words = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(c for c in words if c not in ACCENTS)


@cache
def _network() -> "Network":
    from fonttag.torchscript import Network

    return Network(shipped_model("read"))
