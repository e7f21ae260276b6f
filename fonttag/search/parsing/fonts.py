"""Find the fonts that a query names: those of the library, and well-known ones that it lacks."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from fonttag.search.parsing import spelling
from fonttag.search.parsing.classics import Classic, classic_keys, find_classic
from fonttag.search.parsing.font_names import MAKERS_MARKS, Style, cuts, name_key
from fonttag.search.parsing.lexicon import is_look
from fonttag.search.parsing.mentions import AMONG_WORDS, Mention, Role
from fonttag.search.parsing.phrases import Phrasebook

_WORD = re.compile(r"[^\s,;:/+_()-]+")
_SUBSET_MARK = re.compile(r"\b[A-Z]{6}\+(?=\w)")
_INSTEAD_OF = re.compile(r"instead\W+of\W*$", re.IGNORECASE)  # before a font, it negates nothing
_LONGEST_NAME = 7
_MOST_LOOK_UPS = 40  # each reads all the library's names


class Directory:
    """A library's fonts by name. This one has none."""

    @property
    def names(self) -> Sequence[str]:
        return ()

    @property
    def keys(self) -> Collection[str]:
        """The `name_key` of each family."""
        return ()

    def family(self, key: str) -> tuple[str, Sequence[int]]:
        """Its name and its rows."""
        raise KeyError(key)

    def otherwise_named(self, text: str) -> tuple[str, Sequence[int]]:
        """The same by any name that a font stores, which takes longer. There may be no rows."""
        return "", ()

    def series(self, text: str) -> tuple[str, Sequence[int]]:
        """The same for the families whose names begin with these words, if there are several."""
        return "", ()


@dataclass(frozen=True)
class NamedFont:
    name: str
    rows: Sequence[int] = ()
    """Its faces in the library, if it is there."""
    classic: Classic | None = None
    style: Style = Style()  # noqa: RUF009 - it is immutable
    role: Role = "first"

    @property
    def label(self) -> str:
        return f"{self.name} {self.style}".strip()

    def __str__(self) -> str:
        words = {"like": "like", "not": "not", "partner": "a partner for"}
        return f"{words.get(self.role, 'the family')} {self.label}"


class _Hit(NamedTuple):
    font: NamedFont
    key: str
    """Of the name without its style."""
    marked: bool = False
    """It bears a maker's mark, as in "Stencil Std"."""


def font_named(text: str, directory: Directory) -> NamedFont | None:
    """For a text that must be a font's name, such as one in a PDF."""
    hit = _by_key(name_key(_SUBSET_MARK.sub("", text)), directory)
    return hit.font if hit else None


def _by_key(whole: str, directory: Directory) -> _Hit | None:
    for key, cut in cuts(whole):
        classic, installed = find_classic(key), key in directory.keys
        if installed and classic and not (classic.same_metrics or classic.look_alikes):
            classic = None
        if classic or installed:
            name, rows = (classic.name, ()) if classic and not installed else directory.family(key)
            font = NamedFont(name, rows, classic, Style().updated(cut))
            return _Hit(font, key, not set(cut).isdisjoint(MAKERS_MARKS))
    return None


class FontFinder:
    def __init__(self, text: str, book: Phrasebook, directory: Directory) -> None:
        self._text, self._book, self._directory = _SUBSET_MARK.sub("", text), book, directory
        self._words = [word for word in _WORD.finditer(self._text) if name_key(word[0])]
        self._keys = [name_key(word[0]) for word in self._words]
        self._entries = [book.meaning([key]) for key in self._keys]
        self._look_ups = 0
        # The words that may be coined names or slips of the keys.
        self._strange = [
            not (entry or key[0].isdigit() or spelling.is_english(key))
            for key, entry in zip(self._keys, self._entries, strict=True)
        ]

    def pieces(self) -> Iterator[str | NamedFont]:
        """The text, with fonts in place of their names. The words of a look stay in the text."""
        start, done = len(self._keys) if self._is_just_tags() else 0, 0
        while start < len(self._keys):
            font, end = self._longest(start)
            if font and font.role not in AMONG_WORDS:
                yield _INSTEAD_OF.sub("", self._text[done : self._words[start].start()])
                done = self._words[end - 1].end()
            if font:
                yield font
            start = end
        yield self._text[done:]

    def _is_just_tags(self) -> bool:
        """The commonest queries are spared all look-ups. "Comic sans" is not one of them."""
        phrase = self._book.meaning(self._keys)
        tags = all(entry and entry.tag for entry in self._entries)
        return tags and self._text.islower() and not (phrase and not phrase.tag)

    def _longest(self, start: int) -> tuple[NamedFont | None, int]:
        for end in range(min(start + _LONGEST_NAME, len(self._keys)), start, -1):
            hit = _by_key("".join(self._keys[start:end]), self._directory)
            hit = hit or self._turned(start, end)
            hit = hit or self._otherwise_named(start, end) or self._respelt(start, end)
            if hit and (font := self._meant(hit, start, end)):
                return font, end
        return None, start + 1

    def _turned(self, start: int, end: int) -> _Hit | None:
        """A "narrow Arial" is Arial Narrow, which has stand-ins of its own."""
        width, *name = self._keys[start:end]
        key = "".join([*name, width])
        is_known = width in ("narrow", "condensed") and find_classic(key)
        return _by_key(key, self._directory) if is_known else None

    def _otherwise_named(self, start: int, end: int) -> _Hit | None:
        capitals = end - start > 1 and all(word[0].istitle() for word in self._words[start:end])
        if not (any(self._strange[start:end]) or capitals or end - start == len(self._keys)):
            return None
        self._look_ups += 1
        if self._look_ups > _MOST_LOOK_UPS:
            return None
        typed = self._text[self._words[start].start() : self._words[end - 1].end()]
        name, rows = self._directory.otherwise_named(typed)
        is_one_word = end - start == 1 and (self._entries[start] or self._strange[start])
        phrase = self._book.meaning(self._keys[start:end])
        describes = is_look(phrase) or all(map(is_look, self._entries[start:end]))
        if not (rows or is_one_word or describes):
            name, rows = self._directory.series(typed)
        return _Hit(NamedFont(name, rows), name_key(typed)) if rows else None

    def _respelt(self, start: int, end: int) -> _Hit | None:
        """One slip of the keys in a name, unless a look may as well have been meant."""
        if sum(self._strange[start:end]) != 1:
            return None
        keys = self._keys[start:end]
        meant = spelling.correct("".join(keys), classic_keys(), self._directory.keys)
        if not meant or (len(keys) == 1 and self._book.respelt(keys[0]) not in (None, meant)):
            return None
        if hit := _by_key(meant, self._directory):
            self._book.corrections[" ".join(keys)] = hit.font.name
        return hit

    def _meant(self, hit: _Hit, start: int, end: int) -> NamedFont | None:
        """The font in its role, unless these words mean something else here."""
        font, typed = hit.font, [word[0] for word in self._words]
        mention = Mention(self._book, typed, self._keys, start, end, hit.key)
        if font.classic and font.classic.is_also_a_look and not mention.is_sure(hit.marked):
            font = replace(font, classic=None)
        role = mention.role(bool(font.rows), font.classic)
        return replace(font, role=role) if role else None
