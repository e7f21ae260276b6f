"""Read what a line of text says."""

import math
import string
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

import numpy as np

from fonttag.card import shipped_model
from fonttag.fonts.typeface import Ink
from fonttag.identify.lines import with_paper
from fonttag.identify.recogniser import Floats

if TYPE_CHECKING:
    from fonttag.torchscript import Network

PUNCTUATION = ".,:;!?¿'\"‘’“”„«»-–—·/()[]&%@#*+=$€£©®°"
ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
OWN_LETTERS = "ßæœøłđðþı"
"""Those that are not a plain letter with an accent."""
CHARACTERS = f"\0 {string.ascii_letters}{string.digits}{PUNCTUATION}{ACCENTS}{OWN_LETTERS}ÆŒØŁĐÞ"
"""What the network tells apart. The first stands for the columns between two characters."""

_STEP, _PAPER = 4, 32
_WIDTHS = 128
"""Lines are padded to multiples of this, since torch prepares itself anew for each size."""
_SURE = 0.75
"""The probability of a reading, for each of its characters."""
_BOLDNESS = (0, 1.5, 3.5)
"""In doubt the network leaves a letter out, so further readings count its silence for less."""


@dataclass(frozen=True)
class Reading:
    """Of a line, or of some of its words. Another script than Latin gives nothing, or nonsense."""

    odds: Floats
    """The log probability of each of CHARACTERS, for every few columns."""
    left: int
    right: int

    @cached_property
    def text(self) -> str:
        return self._spelled(0)

    @property
    def texts(self) -> list[str]:
        """The likeliest first."""
        return list(dict.fromkeys(map(self._spelled, _BOLDNESS))) if self.text else []

    @property
    def doubt(self) -> float:
        """Minus the log probability of the likeliest reading."""
        return -float(self.odds.max(1).sum())

    @property
    def is_sure(self) -> bool:
        return self.doubt < -len(self.text) * math.log(_SURE)

    def words(self) -> list["Reading"]:
        is_space = self.odds.argmax(1) == CHARACTERS.index(" ")
        steps = np.flatnonzero(is_space[1:] & ~is_space[:-1]) + 1
        columns = (steps * _STEP - _PAPER + _STEP // 2).clip(self.left, self.right).tolist()
        spans = pairwise([self.left, *columns, self.right])
        return [
            Reading(o, *span) for o, span in zip(np.split(self.odds, steps), spans, strict=True)
        ]

    def _spelled(self, boldness: float) -> str:
        """The likeliest character of each column, and each run of one only once."""
        silence, others = self.odds[:, 0] - boldness, self.odds[:, 1:]
        best = np.where(silence > others.max(1), 0, others.argmax(1) + 1)
        text = "".join(CHARACTERS[number] for number, _ in groupby(best) if number)
        composed = unicodedata.normalize("NFC", " ".join(text.split()))
        return "".join(c for c in composed if c not in ACCENTS)


def read(line: Ink) -> Reading:
    width = line.shape[1]
    [[odds]] = _network()(with_paper(line, _PAPER, _PAPER + -width % _WIDTHS)[None])
    return Reading(odds, 0, width)


def joined(words: list[Reading]) -> Reading:
    return Reading(np.concatenate([word.odds for word in words]), words[0].left, words[-1].right)


@cache
def _network() -> "Network":
    from fonttag.torchscript import Network

    return Network(shipped_model("read"))
