"""Find the tags, phrases, languages and family names in a run of typed words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from fonttag.search.parsing import spelling
from fonttag.search.parsing.free_text import table
from fonttag.search.parsing.languages import language_named
from fonttag.search.parsing.lexicon import LONGEST_PHRASE, NOT, OR, SMALL, Lexicon, is_look
from fonttag.search.parsing.words import Entry, Words

Families = Callable[[], Sequence[str]]
"""Gives the names of the library's families, which few queries need."""

_BEFORE_LANGUAGE = {"in", "supports", "supporting", "support", "covers", "covering", "writes"}
_AFTER_LANGUAGE = {"text", "language", "support", "characters", "letters", "accents", "alphabet"}
_AFTER_CUISINE = {"restaurant", "food", "cuisine", "taverna", "bakery", "cafe", "deli", "bbq"}
_BEFORE_FIRM = {"for", "my", "our"}
_NUMBER = re.compile(r"\d+(st|nd|rd|th|s|pt|px|mm|cm|in|k|p|x\d*|yo)?")
_YEAR = re.compile(r"(1\d|20)\d\ds?")


class Phrasebook(Lexicon):
    """All that one query's words can mean. It notes what it corrected."""

    def __init__(self, tags: Sequence[str], words: Words, families: Families) -> None:
        super().__init__(tags, words)
        self._families = families
        self.corrections: dict[str, str] = {}

    def entries(self, typed: list[str]) -> list[Entry]:
        entries, unknown = self._segment(typed)
        slips = {word: meant for word in unknown if (meant := self._correct(word))}
        if slips:
            # The right word may complete a phrase that began earlier: "art decco".
            entries, _ = self._segment(" ".join(slips.get(t, t) for t in typed).split())
        self.corrections |= slips
        as_typed = {meant: word for word, meant in slips.items()}
        return [
            replace(entry, phrase=as_typed.get(entry.phrase, entry.phrase))
            if entry.unlisted
            else entry
            for entry in entries
        ]

    def has_look(self, tokens: list[str]) -> bool:
        """Whether these words describe a look, or may do so."""
        entries, unknown = self._segment(tokens)
        return bool(unknown) or any(map(is_look, entries))

    def respelt(self, token: str) -> str | None:
        """What else a word that no list holds would be read as."""
        entry, _ = self._longest([token], 0)
        return entry.phrase if entry else self._correct(token)

    def _segment(self, tokens: list[str]) -> tuple[list[Entry], list[str]]:
        """The entries from left to right, and the words that are none."""
        entries: list[Entry] = []
        unknown, start = [], 0
        while start < len(tokens):
            entry, length = self._language(tokens, start) or self._longest(tokens, start)
            if entry:
                entries.append(Entry(entry.phrase, "") if _is_a_firm(entry, entries) else entry)
            else:
                unknown.append(tokens[start])
                entries.append(Entry(tokens[start], "", unlisted=True))
            start += length
        return entries, unknown

    def _longest(self, tokens: list[str], start: int) -> tuple[Entry | None, int]:
        for length in range(min(LONGEST_PHRASE, len(tokens) - start), 0, -1):
            if entry := self._phrase(tokens[start : start + length]):
                return entry, length
        token = tokens[start]
        return self._derived(token) or self._family_word(token) or self._common_word(token), 1

    def _derived(self, token: str) -> Entry | None:
        """A word that no list holds as it stands: a number, a language, "bolder"."""
        if _YEAR.fullmatch(token):
            decade = self.words.find([f"{token[:3]}0s"]) or self.words.find([f"{token[:2]}00s"])
            return Entry(token, decade.meaning if decade else "")
        if _NUMBER.fullmatch(token):
            return Entry(token, "")
        if language_named([token]):
            return Entry(token, f"lang:{token}")
        for stem in [token + "s", *spelling.stems(token)]:
            entry = self._exact([stem])
            if entry and entry.meaning not in (NOT, OR) and len(stem) > len("has"):
                if entry.meaning not in ("", SMALL) and stem != token + "s":
                    self.corrections[token] = entry.phrase
                return entry
        return None

    def _language(self, tokens: list[str], start: int) -> tuple[Entry, int] | None:
        """A language asked for as such: "in French" and "French text", but no "Thai food"."""
        name, rest = tokens[start], tokens[start + 1 :]
        before = start > 0 and tokens[start - 1] in _BEFORE_LANGUAGE
        after = bool(rest) and rest[0] in _AFTER_LANGUAGE
        asked = after or (before and rest[:1] != ["style"])
        if asked and name not in self._tags and language_named([name]):
            return Entry(name, f"lang:{name}"), 1 + after
        if (
            rest
            and rest[0] in _AFTER_CUISINE
            and not self._exact([name])
            and language_named([name])
        ):
            return Entry(name, ""), 1
        return None

    def _family_word(self, token: str) -> Entry | None:
        """Only a coined word counts as a name: an English one was meant as a look."""
        if spelling.is_english(token) or token not in spelling.split(" ".join(self._families())):
            return None
        return Entry(token, f"name:{token}")

    def _common_word(self, token: str) -> Entry | None:
        """Frequent words that no list maps are fillers, unless a tag may have been meant."""
        if spelling.is_common(token) and not spelling.correct(token, self._tag_names):
            return Entry(token, "", unlisted=True)
        return None

    def _correct(self, token: str) -> str | None:
        """The word that was meant, or the two that it is made of."""
        known = (" ".join(two) for two in spelling.halves(token) if all(map(self._is_word, two)))
        if table().neighbour(token):
            return None if spelling.is_english(token) else self.tag_like(token)
        if spelling.is_english(token):
            return next(known, None)
        of_tags = {word for tag in self._tag_names for word in spelling.split(tag)}
        of_phrases = self.words.tokens()
        return (
            spelling.correct(token, of_tags, of_phrases)
            or next(known, None)
            or spelling.sounds_like(token, sorted(of_tags | of_phrases))
        )

    def _is_word(self, token: str) -> bool:
        entry = self._phrase([token])
        return entry.meaning not in (NOT, OR, SMALL) if entry else spelling.is_common(token)


def _is_a_firm(entry: Entry, before: Sequence[Entry]) -> bool:
    """In "for my candle business" the last word is not the tag for office fonts."""
    if entry.tag != "business" or not before or before[-1].tag:
        return False
    owned = any(earlier.phrase in _BEFORE_FIRM for earlier in before[-LONGEST_PHRASE:])
    return owned and before[-1].meaning not in ("", NOT, OR, SMALL)
