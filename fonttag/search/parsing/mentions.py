"""Whether words that spell a font's name mean that font, and what the query wants of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from fonttag.search.parsing.classics import Classic
from fonttag.search.parsing.font_names import is_style
from fonttag.search.parsing.lexicon import NOT, OR, SMALL, is_look
from fonttag.search.parsing.phrases import Phrasebook
from fonttag.search.parsing.spelling import is_english

Role = Literal["only", "first", "like", "partner", "not", "namesake", "hint"]
"""The font alone; it and then others like it; only those others; one to go with it; or none of
it. The namesake of a look leads that look's answers, and a hint is only mentioned."""
AMONG_WORDS = ("namesake", "hint")
"""The roles that leave the words their own meaning."""

_LIKE_BEFORE = re.compile(
    r"\b((?<!\bi )(?<!\bid )(?<!would )like|similar to|close to|resembl\w+|instead of|inspired by"
    r"|(alternative|substitute|replacement|stand in|equivalent)s? (to|for|of)|replac(e|ing))$"
)
_LIKE_AFTER = re.compile(
    r"(alternative|substitute|replacement|look ?alike|clone|like|ish|but (more|less|\w+er))s?\b"
)
_BEFORE_FONT = re.compile(
    r"(want|need|require|use|lack|say)s?|us(ed|ing)|specifie[sd]|missing|is|was|ha(s|ve)|in|or|not|but"
)
_PARTNER_BEFORE = re.compile(
    r"\b((go|goes|going|pair\w*|works?|combine\w*|use) (well |nicely )?with|alongside|next to"
    r"|(partner|companion|pair|pairing)s? (for|to|of)|(body|heading|headline)s?( font| text)? for"
    r"|complement\w*|accompan\w+)$"
)


@dataclass(frozen=True)
class Mention:
    """A query's words, as typed and as keys. Those from `start` to `end` are a name and a style."""

    book: Phrasebook
    typed: Sequence[str]
    keys: Sequence[str]
    start: int
    end: int
    name_key: str

    def is_sure(self, marked: bool) -> bool:
        """Whether even "Stencil" or "Brush Script" is a font here."""
        return self._capital and bool(marked or self._relation or len(self._name) > 1)

    def role(self, installed: bool, classic: Classic | None) -> Role | None:
        name, book = self._name, self.book
        if classic and classic.is_a_need and not installed:
            return "namesake" if name == self.keys[self.start : self.end] else None
        phrase = book.meaning(name)
        is_taken = phrase and (phrase.tag or book.words.is_own(phrase))
        if not (installed or classic) or (is_taken and not (classic and classic.is_also_a_look)):
            return None
        role: Role = "only" if installed else "first"
        if self._relation:
            role = self._relation
        elif classic and is_look(book.meaning([self.name_key])):
            role = "first"  # "courier" is a style as well as a family
        words = name or self.keys[self.start : self.end]
        if not all(is_english(word) or (not classic and book.meaning([word])) for word in words):
            return role
        if not name or self._is_grammar() or self._is_in_a_phrase():
            return None
        if classic:
            return role if self._stands_out else "first" if self._is_set_off else None
        return self._role_in_plain_english(role)

    def _role_in_plain_english(self, role: Role) -> Role | None:
        phrase, words = self.book.meaning(self._name), [self.book.meaning([w]) for w in self._name]
        is_chief = phrase and is_look(phrase) and self.book.words.is_chief(phrase)
        if is_chief or all(word and word.tag for word in words):  # "wedding", "vintage script"
            if self._capital and self._relation:
                return role
            return None if not self._is_alone else "namesake" if self._capital else "hint"
        is_surely_a_name = self._relation or (self._capital and self._stands_out)
        if (is_look(phrase) or all(map(is_look, words))) and not is_surely_a_name:  # "lobster"
            return "namesake" if self._is_alone or self._is_set_off else None
        return role if self._stands_out else "first" if self._is_set_off else None

    def _is_grammar(self) -> bool:
        """In "a bold font" no family called A is meant, but "Great Vibes" is a name."""
        if not self._is_small(self.start) or len(self._name) == len(self.keys):
            return False
        return len(self._name) == 1 or not (self._capital or self._is_alone)

    def _is_in_a_phrase(self) -> bool:
        """As "impact" is in "high impact", and "cabin" in "log cabin"."""
        spans = (self.keys[max(self.start - 1, 0) : self.end], self.keys[self.start : self.end + 1])
        return any(len(span) > self.end - self.start and self.book.meaning(span) for span in spans)

    @property
    def _name(self) -> list[str]:
        """Its words without the style: none if the two are run together, as in "ArialMT"."""
        for first in (self.start, self.start + 1):
            for last in range(first + 1, self.end + 1):
                if "".join(self.keys[first:last]) == self.name_key:
                    return list(self.keys[first:last])
        return []

    @property
    def _capital(self) -> bool:
        return self.typed[self.start] != self.typed[self.start].lower()

    @property
    def _relation(self) -> Role | None:
        """The role that the words around it spell out."""
        before, after = " ".join(self.keys[: self.start]), " ".join(self.keys[self.end :])
        if _PARTNER_BEFORE.search(before):
            return "partner"
        return "like" if _LIKE_BEFORE.search(before) or _LIKE_AFTER.match(after) else None

    @property
    def _is_alone(self) -> bool:
        """The rest of the query asks for no look, unless for a style such as bold."""
        rest = [*self.keys[: self.start], *self.keys[self.end :]]
        return not self.book.has_look([key for key in rest if not is_style(key)])

    @property
    def _stands_out(self) -> bool:
        return bool(self._relation) or self._is_alone or (self._capital and len(self._name) > 1)

    @property
    def _is_set_off(self) -> bool:
        """By its length, as the query's subject, or as what a document "wants" or "uses"."""
        if len(self._name) > 1:
            return True
        if self.start == 0:
            return self.end < len(self.keys) and self._is_small(self.end)
        return self._capital and bool(_BEFORE_FONT.fullmatch(self.keys[self.start - 1]))

    def _is_small(self, at: int) -> bool:
        entry = self.book.meaning(self.keys[at : at + 1])
        return bool(entry and entry.meaning in (NOT, OR, SMALL))
