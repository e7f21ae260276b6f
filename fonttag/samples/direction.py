"""Cut a line into runs that HarfBuzz can shape: one direction and one script each.

This is the part of Unicode's bidirectional algorithm that one line of sample text needs. It has
no explicit embeddings.
"""

import unicodedata
from itertools import groupby

_STRONG = {"L": "L", "R": "R", "AL": "R"}
_NUMBERS = ("EN", "AN")
_NUMBER_SEPARATORS = ("CS", "ES")


def visual_runs(text: str) -> list[str]:
    """The runs from left to right, each in the order of typing."""
    if text.isascii():
        return [text]
    keys = zip(_levels(text), _scripts(text), strict=True)
    runs = [
        (level, "".join(character for _, character in run))
        for (level, _), run in groupby(zip(keys, text, strict=True), key=lambda pair: pair[0])
    ]
    for lowest in (2, 1):
        groups = groupby(runs, key=lambda run: run[0] >= lowest)
        runs = [run for turned, group in groups for run in list(group)[:: -1 if turned else 1]]
    # Without a letter HarfBuzz would not see that a run goes from right to left.
    return [run[::-1] if level % 2 and not _has_letter(run) else run for level, run in runs]


def _has_letter(run: str) -> bool:
    return any(unicodedata.bidirectional(character) in _STRONG for character in run)


def _levels(text: str) -> list[int]:
    """Even for left to right, odd for right to left; a higher level nests in a lower."""
    kinds = [unicodedata.bidirectional(character) for character in text]
    base = next((_STRONG[kind] for kind in kinds if kind in _STRONG), "L")
    sides: list[str | None] = []  # L, R, N for a number among right-to-left words, None if neutral
    strong = base
    for at, kind in enumerate(kinds):
        strong = _STRONG.get(kind, strong)
        neighbours = kinds[max(at - 1, 0) : at + 2 : 2]
        inside = kind in _NUMBER_SEPARATORS and sum(k in _NUMBERS for k in neighbours) == 2
        if kind in _NUMBERS or inside:
            sides.append("N" if strong == "R" else "L")
        else:
            sides.append(sides[-1] if kind == "NSM" and sides else _STRONG.get(kind))

    def side_of(others: list[str | None]) -> str:
        return next(filter(None, others), base).replace("N", "R")

    levels = {"L": 0 if base == "L" else 2, "R": 1, "N": 2}
    return [
        levels[side or (before if (before := side_of(sides[at::-1])) == after else base)]
        for at, side in enumerate(sides)
        for after in [side_of(sides[at:])]
    ]


def _scripts(text: str) -> list[str]:
    """The first word of a letter's name is its script. Signs go with the letter before them."""
    names = [unicodedata.name(c, "?").split()[0] if c.isalpha() else "" for c in text]
    current, scripts = next(filter(None, names), ""), []
    for name in names:
        current = name or current
        scripts.append(current)
    return scripts
