"""Guess at a half-typed last word, so that results can follow each key."""

import re
from collections.abc import Iterator
from functools import cached_property

from fonttag.catalog.catalog import Catalog
from fonttag.search.parsing.spelling import fold, is_english, split
from fonttag.search.parsing.words import Words

_LAST_WORD = re.compile(r"(?<![\w:\"])[^\W\d_][\w-]*$")
_SHORTEST_GUESS = 2
_SHORTEST_WORD = 4


class Completer:
    def __init__(self, catalog: Catalog, words: Words) -> None:
        self._catalog, self._words = catalog, words
        self._tags = [*catalog.user_tags, *catalog.tags]

    def guesses(self, typed: str) -> Iterator[str]:
        """What the text may be on its way to, the likeliest first. One is the text as it is."""
        if not (last := _LAST_WORD.search(typed)):
            yield typed
            return
        before, start, whole = typed[: last.start()], fold(last[0]), " ".join(split(typed))
        is_word = start in self._known or f" {start} " in self._names
        if before and f"\n {whole}" in self._names and f"\n {whole} " not in self._names:
            yield f'name:"{whole}"'
        if is_word or (len(start) >= _SHORTEST_WORD and is_english(start)):
            yield typed
        if len(start) >= _SHORTEST_GUESS:
            yield from [before + tag for tag in self._tags if tag.startswith(start)][:1]
            if f" {start}" in self._names:
                yield f"{before}name:{start}"
            yield from [before + word for word in self._phrases if word.startswith(start)][:1]
        if len(start) < _SHORTEST_WORD:
            yield before
        yield typed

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
