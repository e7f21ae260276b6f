"""Everyday words and phrases, and the tags that each stands for.

A line of a word file reads `wedding, bridal = elegant:0.8 formal-script|didone:0.6 -bold:0.4`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from fonttag.errors import UsageError
from fonttag.search.parsing.spelling import DATA, split

FACTS = (
    *("lang", "feature", "variable", "name", "style", "weights", "collection"),
    *("designer", "foundry", "by", "licence", "embedding", "letters", "matching"),
)
_TERM = re.compile(r"(-?)([^\s:|]+(?:\|[^\s:|]+)*)(?::(1|1\.0*|0?\.\d+))?")


@dataclass(frozen=True)
class Term:
    tags: tuple[str, ...]
    """Any one of them will do."""
    weight: float = 1
    """The share of its score that a face loses by missing this term."""
    negated: bool = False

    def __str__(self) -> str:
        return ("not " if self.negated else "") + " or ".join(self.tags)


@dataclass(frozen=True)
class Fact:
    """A filter: something that a face has or lacks, whatever its look."""

    kind: str
    value: str
    negated: bool = False

    def __str__(self) -> str:
        return f"{'not ' if self.negated else ''}{self.kind}:{self.value}"


@dataclass(frozen=True)
class Entry:
    phrase: str
    meaning: str
    """The right side of its line: empty for a word that says nothing of a font."""
    tag: str = ""
    """Set when the phrase is a tag's own name, which may hold any character."""
    unlisted: bool = False
    """No list holds the word, so its meaning can only be guessed."""

    def parts(self) -> list[Term | Fact]:
        if self.tag:
            return [Term((self.tag,))]
        return [_parse_part(part) for part in self.meaning.split()]


class WordLine(NamedTuple):
    phrases: str
    meaning: str


class Words:
    """The shipped list, overridden by the text of further word files."""

    def __init__(self, extra: Iterable[str] = ()) -> None:
        self._lines = list(_shipped())
        for text in extra:
            self._lines += _checked(text)
        self._line_of: dict[str, WordLine] = {}
        for line in self._lines:
            self._line_of |= dict.fromkeys(line.phrases.replace(" ", "").split(","), line)

    def find(self, tokens: Iterable[str]) -> Entry | None:
        """Spaces and hyphens make no difference: "hand made" finds "handmade"."""
        key = "".join(tokens)
        if not (line := self._line_of.get(key)):
            return None
        phrase = next(p for p in line.phrases.split(", ") if p.replace(" ", "") == key)
        return Entry(phrase, line.meaning)

    def is_chief(self, entry: Entry) -> bool:
        """Whether it heads its line, as "wedding" does before "bridal" and "vows"."""
        line = self._line_of.get(entry.phrase.replace(" ", ""))
        return bool(line and line.phrases.split(", ")[0] == entry.phrase)

    def is_own(self, entry: Entry) -> bool:
        """Whether it comes from a further word file."""
        return self._line_of.get(entry.phrase.replace(" ", "")) in self._lines[len(_shipped()) :]

    def names(self, meaning: str = "") -> list[str]:
        """Every phrase that says something of a font, or those whose meaning starts like this."""
        return [
            phrase
            for phrases, its in self._lines
            if its and its.startswith(meaning) and not its.startswith("(")
            for phrase in phrases.split(", ")
        ]

    def tokens(self) -> set[str]:
        """Every single word of every phrase, fillers included."""
        return set(" ".join(line.phrases for line in self._lines).replace(",", "").split())


@cache
def _shipped() -> list[WordLine]:
    """These files are kept in normal form, so that a search need not check and fold them."""
    texts = (path.read_text("utf-8") for path in sorted((DATA / "words").glob("*.txt")))
    sides = (line.partition(" =") for text in texts for line in _lines(text))
    return [WordLine(phrases, meaning.strip()) for phrases, _, meaning in sides]


def _checked(text: str) -> Iterator[WordLine]:
    for line in _lines(text):
        phrases, equals, meaning = line.lower().partition("=")
        meaning = " ".join(re.sub(r"\s*([:|])\s*", r"\1", meaning).replace(", ", " ").split())
        folded = [" ".join(tokens) for tokens in map(split, phrases.split(",")) if tokens]
        try:
            if not (equals and folded):
                raise ValueError("it should read like `cosy, snug = soft friendly:0.5`")
            Entry(phrases, meaning).parts()
        except ValueError as error:
            raise UsageError(f"the line {line!r} of a word file is wrong: {error}") from error
        yield WordLine(", ".join(folded), meaning)


def _lines(text: str) -> list[str]:
    """Without comments. A line that ends in a comma goes on in the next."""
    joined = re.sub(r",[ \t]*\n\s*", ", ", re.sub("#.*", "", text))
    return [line for line in map(str.strip, joined.splitlines()) if line]


def _parse_part(part: str) -> Term | Fact:
    kind, _, value = part.partition(":")
    if kind in FACTS and value:
        return Fact(kind, value)
    if not (term := _TERM.fullmatch(part)):
        raise ValueError(f"{part!r} is not a tag with an optional weight from 0 to 1")
    minus, tags, weight = term.groups()
    return Term(tuple(tags.split("|")), float(weight or 1), bool(minus))
