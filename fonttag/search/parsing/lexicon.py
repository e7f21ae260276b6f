"""What a tag or a listed phrase means in one library."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from fonttag.errors import UsageError
from fonttag.search.parsing import spelling
from fonttag.search.parsing.words import Entry, Term, Words

NOT, OR, SMALL = "(not)", "(or)", "(small)"
"""The meanings of the words that hold a query together."""

LONGEST_PHRASE = 5
_MOST_UNKNOWN = 5


class Lexicon:
    def __init__(self, tags: Sequence[str], words: Words) -> None:
        # Of "bold" and a user's "bold!", the earlier keeps the word.
        self._tags = {"".join(spelling.split(tag)): tag for tag in reversed(tags)}
        self._tag_names, self.words = set(tags), words

    def meaning(self, tokens: Sequence[str]) -> Entry | None:
        """The one tag or listed phrase that these words are."""
        return self._phrase(list(tokens)) if 0 < len(tokens) <= LONGEST_PHRASE else None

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


def is_look(entry: Entry | None) -> bool:
    if not entry or entry.meaning in (NOT, OR, SMALL):
        return False
    return any(isinstance(part, Term) for part in entry.parts())
