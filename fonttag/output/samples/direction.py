"""Cut a line into runs that HarfBuzz can shape: one direction and one script each."""

import re
import unicodedata
from itertools import groupby

from bidi import get_display

# Over a line in display order, where R is a right-to-left letter, m a mark on the letter before
# it, j a joiner, and N a digit or sign of those scripts. HarfBuzz would turn a run with an N
# round, so each stands alone.
_KINDS = {"R": "R", "AL": "R", "NSM": "m", "BN": "j", "WS": " "}
_RUN = re.compile(r"(?P<backwards>j*R(?:[Rmj ]*R)?[mj]*)|N|(?:(?!j*R)[^N])+")
_CLUSTER = re.compile(".m*")


def is_right_to_left(paragraph: str) -> bool:
    """Its first letter decides."""
    kinds = map(unicodedata.bidirectional, paragraph)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def visual_runs(text: str, right_to_left: bool = False) -> list[str]:
    """The runs from left to right, each in the order of typing.

    The direction is that of the line's paragraph.
    """
    if text.isascii() and not right_to_left:
        return [text]
    decodable = text.encode(errors="replace").decode()
    shown = get_display(decodable, base_dir="R" if right_to_left else "L")
    kinds, runs = "".join(map(_kind, shown)), []
    for run in _RUN.finditer(kinds):
        clusters = [shown[slice(*each.span())] for each in _CLUSTER.finditer(kinds, *run.span())]
        step = -1 if run["backwards"] else 1
        runs += _by_script("".join(clusters[::step]))[::step]
    return runs


def _kind(character: str) -> str:
    other = "N" if "\u0590" <= character < "\u0900" else "L"
    return _KINDS.get(unicodedata.bidirectional(character), other)


def _by_script(text: str) -> list[str]:
    runs = groupby(zip(_scripts(text), text, strict=True), key=lambda pair: pair[0])
    return ["".join(character for _, character in run) for _, run in runs]


def _scripts(text: str) -> list[str]:
    """The first word of a letter's name is its script. Signs go with the letter before them."""
    names = [unicodedata.name(c, "?").split()[0] if c.isalpha() else "" for c in text]
    current, scripts = next(filter(None, names), ""), []
    for name in names:
        current = name or current
        scripts.append(current)
    return scripts
