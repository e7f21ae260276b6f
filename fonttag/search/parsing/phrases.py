"""Find the tags, phrases, languages and family names in a run of typed words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from fonttag.errors import UsageError
from fonttag.search.parsing import spelling
from fonttag.search.parsing.free_text import table
from fonttag.search.parsing.languages import language_named
from fonttag.search.parsing.words import Entry, Term, Words

NOT, OR, SMALL = "(not)", "(or)", "(small)"
"""The meanings of the words that hold a query together."""

Families = Callable[[], Sequence[str]]
"""Gives the names of the library's families, which few queries need."""

_LONGEST_PHRASE = 5
_MOST_UNKNOWN = 5
_BEFORE_LANGUAGE = {"in", "supports", "supporting", "support", "covers", "covering", "writes"}
_AFTER_LANGUAGE = {"text", "language", "support", "characters", "letters", "accents", "alphabet"}
_AFTER_CUISINE = {"restaurant", "food", "cuisine", "taverna", "bakery", "cafe", "deli", "bbq"}
_BEFORE_FIRM = {"for", "my", "our"}
_NUMBER = re.compile(r"\d+(st|nd|rd|th|s|pt|px|mm|cm|in|k|p|x\d*|yo)?")
_YEAR = re.compile(r"(1\d|20)\d\ds?")


class Phrasebook:
    """All that one query's words can mean. It notes what it corrected."""

    def __init__(self, tags: Sequence[str], words: Words, families: Families) -> None:
        # Of "bold" and a user's "bold!", the earlier keeps the word.
        self._tags = {"".join(spelling.split(tag)): tag for tag in reversed(tags)}
        self._tag_names, self.words, self._families = set(tags), words, families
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

    def usable_terms(self, entry: Entry, needed: bool) -> tuple[Term, ...]:
        """Without the tags that this library lacks: a user's own model may have few of ours."""
        terms = [part for part in entry.parts() if isinstance(part, Term)]
        usable = tuple(
            replace(term, tags=tags)
            for term in terms
            if (tags := tuple(tag for tag in term.tags if tag in self._tag_names))
        )
        if needed and terms and not usable:
            raise UsageError(
                f"“{entry.phrase}” stands for {terms[0]}, which is no tag of this library;"
                " `fonttag tags` lists them"
            )
        return usable

    def everyday_terms(self, entry: Entry) -> tuple[Term, ...]:
        """The meaning of the word that a tag of the same name hides."""
        word = self.words.find(spelling.split(entry.tag)) if entry.tag else None
        return tuple(part for part in word.parts() if isinstance(part, Term)) if word else ()

    def meaning(self, tokens: Sequence[str]) -> Entry | None:
        """The one tag or listed phrase that these words are."""
        return self._phrase(list(tokens)) if 0 < len(tokens) <= _LONGEST_PHRASE else None

    def has_look(self, tokens: list[str]) -> bool:
        """Whether these words describe a look, or may do so."""
        entries, unknown = self._segment(tokens)
        return bool(unknown) or any(map(is_look, entries))

    def respelt(self, token: str) -> str | None:
        """What else a word that no list holds would be read as."""
        entry, _ = self._longest([token], 0)
        return entry.phrase if entry else self._correct(token)

    def genre(self, label: str, words: Sequence[str]) -> Entry:
        """Several words as one, without the terms for which this library has no tag."""
        entries = (self._exact(spelling.split(word)) or Entry(word, word) for word in words)
        usable = [
            part
            for part in " ".join(entry.meaning for entry in entries).split()
            for parsed in Entry(label, part).parts()
            if not (isinstance(parsed, Term) and self._tag_names.isdisjoint(parsed.tags))
        ]
        return Entry(label, " ".join(usable))

    def tag_like(self, word: str) -> str | None:
        """The tag that is one slip of the keys away."""
        return spelling.correct(word, self._tag_names)

    def refuse(self, words: Sequence[str]) -> None:
        """Raises UsageError if there are any."""
        if unknown := words[:_MOST_UNKNOWN]:
            choices = [*self._tags.values(), *self.words.names()]
            raise UsageError(
                "; ".join(
                    f"unknown word “{word}” (nearest: {', '.join(spelling.nearest(word, choices))})"
                    for word in unknown
                )
            )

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
        for length in range(min(_LONGEST_PHRASE, len(tokens) - start), 0, -1):
            if entry := self._phrase(tokens[start : start + length]):
                return entry, length
        token = tokens[start]
        return self._derived(token) or self._family_word(token) or self._common_word(token), 1

    def _phrase(self, tokens: list[str]) -> Entry | None:
        forms = [spelling.singulars(token) for token in tokens]
        for form in product(*forms):
            if (entry := self._exact(form)) and not self._glued(form, entry):
                return entry
        return None

    def _exact(self, tokens: Sequence[str]) -> Entry | None:
        if tag := self._tags.get("".join(tokens)):
            return Entry(tag, tag, tag=tag)
        return self.words.find(tokens)

    def _glued(self, tokens: Sequence[str], entry: Entry) -> bool:
        """Whether words ran together by chance, as "in formal" does into "informal"."""
        if len(tokens) == 1 or list(tokens) == spelling.split(entry.phrase):
            return False
        first = self.words.find(tokens[:1])
        return bool(first and first.meaning in (NOT, OR, SMALL))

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


def is_look(entry: Entry | None) -> bool:
    if not entry or entry.meaning in (NOT, OR, SMALL):
        return False
    return any(isinstance(part, Term) for part in entry.parts())


def _is_a_firm(entry: Entry, before: Sequence[Entry]) -> bool:
    """In "for my candle business" the last word is not the tag for office fonts."""
    if entry.tag != "business" or not before or before[-1].tag:
        return False
    owned = any(earlier.phrase in _BEFORE_FIRM for earlier in before[-_LONGEST_PHRASE:])
    return owned and before[-1].meaning not in ("", NOT, OR, SMALL)
