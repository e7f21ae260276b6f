"""Read the words that no list holds like the listed ones that they are nearest to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fonttag.search.parsing.free_text import table
from fonttag.search.parsing.lexicon import is_look
from fonttag.search.parsing.phrases import Phrasebook
from fonttag.search.parsing.words import Entry, Term

_CLOSE = 0.5
# What is left of a term's weight. Beside listed words a guess reorders fonts, but shuts none out.
_ALONE, _IN_COMPANY = 0.95, 0.6


@dataclass(frozen=True)
class Guess:
    word: str
    like: str
    close: bool

    def __str__(self) -> str:
        return f"“{self.word}” read {'like' if self.close else 'loosely like'} “{self.like}”"


def with_guesses(
    entries: Sequence[Entry], book: Phrasebook, sentence: bool
) -> tuple[list[Entry], list[Guess]]:
    """In a list each word counts. A sentence gets a loose guess only for want of any other look."""
    unlisted = dict.fromkeys(entry.phrase for entry in entries if entry.unlisted)
    near = {word: found for word in unlisted if (found := table().neighbour(word))}
    has_company = any(map(is_look, entries))
    best = max((found.closeness for found in near.values()), default=0)
    least = 0 if not sentence else _CLOSE if has_company else min(best, _CLOSE)
    guessed, guesses = {}, []
    for word, (phrase, closeness, opposite) in near.items():
        terms = [part for part in book.genre(word, [phrase]).parts() if isinstance(part, Term)]
        close = closeness >= _CLOSE
        # "Serf" is English, but "serif" is likelier than a loose guess.
        if terms and closeness >= least and (close or not book.tag_like(word)):
            if opposite:
                leading = max(terms, key=lambda term: term.weight)
                terms, phrase = [replace(leading, negated=not leading.negated)], f"not {phrase}"
            trust = _ALONE if not has_company else _IN_COMPANY if close else _IN_COMPANY / 2
            guessed[word] = Entry(word, " ".join(_weakened(term, trust) for term in terms))
            guesses.append(Guess(word, phrase, close))
    return [guessed.get(e.phrase, e) if e.unlisted else e for e in entries], guesses


def _weakened(term: Term, trust: float) -> str:
    return f"{'-' * term.negated}{'|'.join(term.tags)}:{term.weight * trust:.2f}"
