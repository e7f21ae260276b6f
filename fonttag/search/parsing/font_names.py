"""Fonts' names as people and documents write them: "Arial Bold", "TimesNewRomanPS-BoldMT"."""

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fonttag.search.parsing.spelling import split

_WEIGHTS = {
    **dict.fromkeys(["thin", "hairline"], 100),
    **dict.fromkeys(["extralight", "ultralight"], 200),
    **dict.fromkeys(["light", "semilight"], 300),
    **dict.fromkeys(["medium", "medi", "md"], 500),
    **dict.fromkeys(["semibold", "demibold", "demi"], 600),
    **dict.fromkeys(["bold", "bd"], 700),
    **dict.fromkeys(["extrabold", "ultrabold", "heavy"], 800),
    **dict.fromkeys(["black", "blk"], 900),
}
_WIDTHS = {
    **dict.fromkeys(["condensed", "cond", "cn", "narrow", "compressed"], 75),
    **dict.fromkeys(["wide", "extended", "expanded"], 125),
}
_ITALICS = ("italic", "ital", "it", "oblique", "obl")
_PLAIN = ("regular", "regu", "roman", "book", "normal", "text", "display", "variable")
MAKERS_MARKS = ("ps", "mt", "ms", "lt", "bt", "fb", "itc", "std", "pro", "pron", "com", "ce", "cyr")
_ENDING = re.compile(
    rf"(?:{'|'.join([*_WEIGHTS, *_WIDTHS, *_ITALICS, *_PLAIN, *MAKERS_MARKS])}|w\d\d?|\d\d)$"
)
_STYLE_NUMBER = re.compile(r"(?<=[a-z])\d\d(?=cond|light|bold|black|medium|thin)")
_MAKER = re.compile("adobe|monotype|linotype|itc|ff|ll|lt|ms")
_LONGEST_ENDING = 10
_PUNCTUATION = (string.punctuation + " ").encode()


class Style(NamedTuple):
    weight: int = 400
    width: int = 100
    italic: bool = False

    def updated(self, words: Iterable[str]) -> "Style":
        weight, width, italic = self
        for word in words:
            weight, width = _WEIGHTS.get(word, weight), _WIDTHS.get(word, width)
            italic = italic or word in _ITALICS
        return Style(weight, width, italic)

    @property
    def tags(self) -> list[str]:
        looks = {
            "light": self.weight <= 300,
            "bold": self.weight >= 600,
            "black": self.weight >= 900,
            "condensed": self.width < 100,
            "wide": self.width > 100,
            "italic": self.italic,
        }
        return [tag for tag, holds in looks.items() if holds]

    def __str__(self) -> str:
        weight = next((word for word, its in _WEIGHTS.items() if its == self.weight), "")
        return " ".join([weight, *(tag for tag in self.tags if tag not in _WEIGHTS)]).strip()


def is_style(word: str) -> bool:
    return word == "regular" or Style().updated([word]) != Style()


def name_key(name: str) -> str:
    """Without letter case, accents, spaces and punctuation."""
    return "".join(split(name))


def name_keys(names: Sequence[str]) -> list[str]:
    """The same for a whole library's names, in a tenth of the time."""
    lines = "\0".join(names).encode(errors="replace").lower().translate(None, _PUNCTUATION)
    keys = lines.decode().split("\0")
    if len(keys) != len(names):
        return list(map(name_key, names))
    return keys if lines.isascii() else [key if key.isascii() else name_key(key) for key in keys]


def cuts(key: str) -> Iterator[tuple[str, list[str]]]:
    """The key, then ever less of it, each with the styles and makers' marks that were cut off."""
    cut: list[str] = []
    if (unnumbered := _STYLE_NUMBER.sub("", key)) != key:  # "Univers 57 Condensed"
        yield key, cut
        key = unnumbered
    while key:
        yield key, cut
        if (maker := _MAKER.match(key)) and key != maker[0]:
            yield key[maker.end() :], [MAKERS_MARKS[0], *cut]
        if not (ending := _ENDING.search(key, max(len(key) - _LONGEST_ENDING, 0))):
            return
        key, cut = key[: ending.start()], [ending[0], *cut]
