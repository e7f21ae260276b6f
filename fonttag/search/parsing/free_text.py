"""What the word lists do not say: the nearest looks of any English word, and a sentence's drift.

Both come from one table, which `fonttag train --preset words` makes. It is a line of JSON and then
a record for each word, in alphabetical order. It names phrases and tags, so it suits any model.
"""

import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fonttag.search.parsing.spelling import DATA, roots
from fonttag.search.parsing.words import Words

TABLE = DATA / "looks.bin"
LONGEST_WORD = 15
AXES = 16
RECORD = np.dtype(
    [("word", f"S{LONGEST_WORD}"), ("phrase", "<u2"), ("closeness", "i1"), ("drift", "i1", AXES)]
)
"""The nearest phrase's number, its closeness in percent (below 0: an opposite), and the drift."""

_HALF_WEIGHT_AFTER = 20
_FEWEST_WORDS, _FEWEST_SMALL_WORDS = 8, 3


class Neighbour(NamedTuple):
    phrase: str
    """A tag, or a phrase of the word lists."""
    closeness: float
    """Of their meanings, from 0 to 1."""
    opposite: bool


class Table:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            header = json.loads(file.readline())
            self._records = np.memmap(path, RECORD, "r", file.tell())
        self._phrases: list[str] = header["phrases"]
        self._axes: dict[str, list[float]] = header["axes"]

    def neighbour(self, word: str) -> Neighbour | None:
        if (record := self._record(word)) is None:
            return None
        percent = int(record["closeness"])
        return Neighbour(self._phrases[record["phrase"]], abs(percent) / 100, percent < 0)

    def drift(self, words: dict[str, float]) -> dict[str, float]:
        """For each tag, how much more it marks the fonts that designers describe in such words."""
        total = np.zeros(AXES)
        for word, weight in words.items():
            if (record := self._record(word)) is not None:
                total += weight * record["drift"]
        return {tag: float(total @ axis) for tag, axis in self._axes.items()}

    def _record(self, word: str) -> np.void | None:
        words = self._records["word"]
        for form in forms(word):
            at = bisect_left(words, key := form.encode())
            if at < len(words) and words[at] == key:
                record: np.void = self._records[at]
                return record
        return None


@cache
def table() -> Table:
    return Table(TABLE)


def forms(word: str) -> list[str]:
    """The word, then what it may be a form of: the table holds "otter" but not "otters"."""
    return [word, *sorted(roots(word), key=lambda root: (-len(root), root))]


def is_sentence(tokens: Sequence[str], words: Words) -> bool:
    """Long and held together by small words, as a list of tags is not."""
    small = sum(_grammar(token, words) != "" for token in tokens)
    return len(tokens) >= _FEWEST_WORDS and small >= _FEWEST_SMALL_WORDS


def drift_of(tokens: Sequence[str], words: Words) -> tuple[tuple[str, float], ...]:
    return tuple(table().drift(telling_words(tokens, words)).items())


def telling_words(tokens: Sequence[str], words: Words) -> dict[str, float]:
    """The words that carry a sentence, without negated ones. The earlier weigh more."""
    places = reversed(list(_affirmed(tokens, words)))
    return {tokens[place]: 1 / (1 + place / _HALF_WEIGHT_AFTER) for place in places}


def _affirmed(tokens: Sequence[str], words: Words) -> Iterator[int]:
    negated = last_negated = False
    for place, token in enumerate(tokens):
        if grammar := _grammar(token, words):
            negated |= grammar == "(not)" or (grammar == "(or)" and last_negated)
        else:
            yield from () if negated else (place,)
            last_negated, negated = negated, False


def _grammar(token: str, words: Words) -> str:
    entry = words.find([token])
    return entry.meaning if entry and entry.meaning.startswith("(") else ""
