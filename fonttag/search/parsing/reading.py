"""Read the words of a query as wishes and facts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from fonttag.errors import UsageError
from fonttag.search.parsing.phrases import NOT, OR, SMALL, Families, Phrasebook
from fonttag.search.parsing.spelling import split
from fonttag.search.parsing.words import FACTS, Entry, Fact, Term, Words

LONGEST_QUERY = 1000
OPPOSITES = [
    {first, second}
    for firsts, seconds in [
        ("sans", "serif"),
        ("thin light", "bold black"),
        ("condensed", "wide"),
        ("high-contrast", "low-contrast"),
        ("large-x-height", "small-x-height"),
        ("one-story-a", "two-story-a"),
        ("one-story-g", "two-story-g"),
        ("round-dots", "square-dots"),
    ]
    for first in firsts.split()
    for second in seconds.split()
]
# A minus negates only at the front of a word: "-bold", but neither "semi-bold" nor "a - b".
_MINUS = re.compile(r"(?:^|(?<=[\s,;(]))[-−–!]+(?=[^\W_])")
_FACT = re.compile(rf"\b({'|'.join(FACTS)}):([\w.-]+|\"[^\"]*\")", re.IGNORECASE)


@dataclass(frozen=True)
class Wish:
    """One thing that the query asks of a font's look."""

    label: str
    choices: tuple[tuple[Term, ...], ...]
    """A face should meet all the terms of any one choice."""
    negated: bool = False
    everyday: tuple[Term, ...] = ()
    """What a tag's name means as an everyday word, if it is one."""

    @property
    def terms(self) -> list[Term]:
        return [term for choice in self.choices for term in choice]

    @property
    def tag(self) -> str | None:
        """The tag, when the wish is for or against that one tag and nothing else."""
        [first, *others] = self.terms
        return first.tags[0] if not others and first == Term(first.tags[:1]) else None

    @property
    def wanted(self) -> list[str]:
        """The tags that count in a face's favour."""
        return [tag for term in self.terms if term.negated == self.negated for tag in term.tags]

    @property
    def name(self) -> str:
        return ("not " if self.negated else "") + self.label

    def __str__(self) -> str:
        meaning = " or ".join(", ".join(map(str, choice)) for choice in self.choices)
        return self.name if meaning == self.label else f"{self.name} ({meaning})"


@dataclass(frozen=True)
class ParsedQuery:
    wishes: tuple[Wish, ...] = ()
    facts: tuple[Fact, ...] = ()
    corrections: tuple[tuple[str, str], ...] = ()
    """Each misspelt word, and what it was read as."""
    ignored: tuple[str, ...] = ()
    """Known words that say nothing of a font."""

    @property
    def wanted(self) -> list[str]:
        return list(dict.fromkeys(tag for wish in self.wishes for tag in wish.wanted))

    @property
    def tags(self) -> list[str]:
        """Every tag that counts, for or against."""
        terms = (term for wish in self.wishes for term in wish.terms)
        return list(dict.fromkeys(tag for term in terms for tag in term.tags))

    def __str__(self) -> str:
        parts = [" + ".join(map(str, [*self.wishes, *self.facts]))]
        parts += [f"“{typed}” taken for “{meant}”" for typed, meant in self.corrections]
        if self.ignored:
            parts.append(f"no bearing on the font: {', '.join(self.ignored)}")
        return "; ".join(filter(None, parts))


def read(text: str, tags: Sequence[str], words: Words, families: Families = list) -> ParsedQuery:
    """Raises UsageError for a word that means nothing here, and for a contradiction."""
    if len(text) > LONGEST_QUERY:
        raise UsageError(f"the query is longer than {LONGEST_QUERY} characters")
    book = Phrasebook(tags, words, families)
    entries = list(_entries(text, book))
    book.refuse_unknown()

    wishes: list[Wish] = []
    facts: list[Fact] = []
    ignored = []
    for entry, negated, alternative in _with_grammar(entries):
        parts = entry.parts()
        facts += [replace(part, negated=negated) for part in parts if isinstance(part, Fact)]
        if terms := book.usable_terms(entry):
            wish = Wish(entry.phrase, (terms,), negated, book.everyday_terms(entry))
            if alternative and wishes and not (negated or wishes[-1].negated):
                last = wishes.pop()
                wish = Wish(f"{last.label} or {wish.label}", last.choices + wish.choices)
            wishes.append(wish)
        elif not parts:
            ignored.append(entry.phrase)
    if not (wishes or facts):
        book.refuse_unknown(also=[word for word in ignored if not words.find(split(word))])
    distinct = {(wish.choices, wish.negated): wish for wish in wishes}
    reading = ParsedQuery(
        tuple(distinct.values()),
        tuple(dict.fromkeys(facts)),
        tuple(book.corrections.items()),
        tuple(dict.fromkeys(ignored)),
    )
    _refuse_contradictions(reading.wishes)
    return reading


def _entries(text: str, book: Phrasebook) -> Iterator[Entry]:
    pieces = _FACT.split(_MINUS.sub(" not ", text))
    yield from book.entries(split(pieces[0]))
    for kind, value, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        yield Entry(value, f"{kind.lower()}:{'-'.join(split(value)) or '-'}")
        yield from book.entries(split(rest))


def _with_grammar(entries: list[Entry]) -> Iterator[tuple[Entry, bool, bool]]:
    """Each entry with content, whether it is negated, and whether "or" joins it to the last."""
    negated = alternative = last_negated = False
    last = None
    for entry in entries:
        if entry.meaning == NOT:
            negated = True
        elif entry.meaning == OR:
            alternative = bool(last and last.meaning)
            negated = last_negated  # "not bold or italic" wants neither
        elif entry.meaning != SMALL:
            yield entry, negated, alternative
            last, last_negated, negated, alternative = entry, negated, False, False


def _refuse_contradictions(wishes: Sequence[Wish]) -> None:
    for first, second in combinations(wishes, 2):
        if first.choices == second.choices:
            raise UsageError(f"“{first.name}” contradicts “{second.name}”: keep one of them")
        if {first.tag, second.tag} in OPPOSITES and not (first.negated or second.negated):
            raise UsageError(
                f"“{first.name}” contradicts “{second.name}”: keep one of them,"
                f" or write “{first.name} or {second.name}”"
            )
