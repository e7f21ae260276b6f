"""Guess at a half-typed last word, so that results can follow each key."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from fonttag.catalog.catalog import Catalog
from fonttag.search.parsing.spelling import fold, is_common, is_english, split
from fonttag.search.parsing.words import Words

_LAST_WORD = re.compile(r"(?<![\w:\"])[^\W\d_][\w-]*$")
_SHORTEST_WORD = 3
_BASIC_KINDS = ("class", "weight", "shape")


class Completer:
    def __init__(self, catalog: Catalog, words: Words) -> None:
        self._catalog, self._words = catalog, words
        known = sorted(catalog.tags.values(), key=lambda t: (t.kind not in _BASIC_KINDS, t.name))
        self._tags = [*catalog.user_tags, *(tag.name for tag in known)]

    def guesses(self, typed: str) -> Iterator[str]:
        """What the text may be on its way to, the likeliest first. The last is the text itself."""
        if not (last := _LAST_WORD.search(typed)):
            yield typed
            return
        before, start, whole = typed[: last.start()], fold(last[0]), " ".join(split(typed))
        if before and f"\n {whole}" in self._names and f"\n {whole} " not in self._names:
            yield f'name:"{whole}"'
        if len(start) == 1 and start.isascii():
            yield before
        if start in self._known or f" {start} " in self._names:
            yield typed
        if start in self._tags or start in self._phrases:
            return  # whatever is wrong, it is not that this word is unfinished
        yield from [before + tag for tag in self._tags if tag.startswith(start)][:1]
        # "For a cat" is whole, although a font is called Catamaran.
        if len(start) >= _SHORTEST_WORD and (is_english if before else is_common)(start):
            yield typed
        if f" {start}" in self._names:
            yield f"{before}name:{start}"
        yield from [before + word for word in self._phrases if word.startswith(start)][:1]
        yield typed

    def words_to_go(self, typed: str, families: Iterable[int]) -> list[float]:
        """How many more words each family's name has. Infinite if it begins otherwise."""
        start, names = " " + " ".join(split(typed)), self._names.split("\n")[1:]
        rests = (names[n][len(start) :] if names[n].startswith(start) else None for n in families)
        return [math.inf if rest is None else rest.count(" ") for rest in rests]

    @cached_property
    def _known(self) -> set[str]:
        return {*self._tags, *self._words.tokens()}

    @cached_property
    def _phrases(self) -> list[str]:
        return sorted(self._words.names(), key=len)

    @cached_property
    def _names(self) -> str:
        """A line for each family, with a space before and after each word."""
        names = fold("\n".join(self._catalog.family_names))
        return "\n " + re.sub(r"[^\w\n]+", " ", names).replace("\n", " \n ") + " "
