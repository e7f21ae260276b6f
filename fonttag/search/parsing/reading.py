"""What a query was read as: its wishes, facts and fonts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from fonttag.errors import UsageError
from fonttag.search.parsing.fonts import NamedFont
from fonttag.search.parsing.guessing import Guess
from fonttag.search.parsing.mentions import AMONG_WORDS
from fonttag.search.parsing.words import Fact, Term

SHORTEST_DESCRIPTION = 20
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
    fonts: tuple[NamedFont, ...] = ()
    guesses: tuple[Guess, ...] = ()
    """How the English words that no list holds were read."""
    unknown: tuple[str, ...] = ()
    """Words that were not understood, and were passed over."""
    sentence: int = 0
    """The number of words, if they are a sentence and not a list."""
    drift: tuple[tuple[str, float], ...] = ()
    """What a sentence's words add for each tag, beside its wishes."""

    @property
    def is_description(self) -> bool:
        """So long a text mentions things in passing, and none of them shuts a font out."""
        return self.sentence >= SHORTEST_DESCRIPTION and bool(self.wishes)

    @property
    def wanted(self) -> list[str]:
        return list(dict.fromkeys(tag for wish in self.wishes for tag in wish.wanted))

    @property
    def steering(self) -> list[Wish]:
        """What "like Helvetica, but warmer" asks for beside the font's own genre."""
        if self.is_description or all(font.role != "like" for font in self.fonts):
            return []
        return [wish for wish in self.wishes if all(wish.label != it.label for it in self.fonts)]

    @property
    def preferred(self) -> list[str]:
        """Of the wanted tags, those that come first where any of several will do."""
        firsts = {term.tags[0] for wish in self.wishes for term in wish.terms}
        return [tag for tag in self.wanted if tag in firsts]

    @property
    def tags(self) -> list[str]:
        """Every tag that counts, for or against."""
        terms = (term for wish in self.wishes for term in wish.terms)
        return list(dict.fromkeys(tag for term in terms for tag in term.tags))

    def __str__(self) -> str:
        genres = {label for wish in self.wishes for label in wish.label.split(" or ")}
        fonts = [
            font for font in self.fonts if font.role not in AMONG_WORDS and font.label not in genres
        ]
        parts = [" + ".join(map(str, [*fonts, *self.wishes, *self.facts]))]
        parts += [f"“{typed}” taken for “{meant}”" for typed, meant in self.corrections]
        parts += map(str, self.guesses)
        if self.ignored:
            parts.append(f"no bearing on the font: {', '.join(self.ignored)}")
        return "; ".join(filter(None, parts))


def refuse_contradictions(wishes: Sequence[Wish]) -> None:
    for first, second in combinations(wishes, 2):
        if first.choices == second.choices:
            raise UsageError(f"“{first.name}” contradicts “{second.name}”: keep one of them")
        if {first.tag, second.tag} in OPPOSITES and not (first.negated or second.negated):
            raise UsageError(
                f"“{first.name}” contradicts “{second.name}”: keep one of them,"
                f" or write “{first.name} or {second.name}”"
            )
