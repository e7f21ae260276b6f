"""Read the words of a query as wishes and facts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, zip_longest

from fonttag.errors import UsageError
from fonttag.search.parsing.fonts import Directory, FontFinder, NamedFont
from fonttag.search.parsing.free_text import drift_of, is_sentence
from fonttag.search.parsing.guessing import Guess, with_guesses
from fonttag.search.parsing.idioms import in_the_far_east, spell_out_filters
from fonttag.search.parsing.mentions import AMONG_WORDS
from fonttag.search.parsing.phrases import NOT, OR, SMALL, Phrasebook
from fonttag.search.parsing.spelling import is_english, split
from fonttag.search.parsing.words import FACTS, Entry, Fact, Term, Words

LONGEST_QUERY = 1000
_SHORTEST_DESCRIPTION = 20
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
        return self.sentence >= _SHORTEST_DESCRIPTION and bool(self.wishes)

    @property
    def wanted(self) -> list[str]:
        return list(dict.fromkeys(tag for wish in self.wishes for tag in wish.wanted))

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


def read(
    text: str,
    tags: Sequence[str],
    words: Words,
    directory: Directory | None = None,
    language: str | None = None,
    font: NamedFont | None = None,
) -> ParsedQuery:
    """Raises UsageError when no word means anything here, and for a contradiction in a list.

    `language` and `font` were asked for beside the words.
    """
    if len(text) > LONGEST_QUERY:
        raise UsageError(f"the query is longer than {LONGEST_QUERY} characters")
    directory = directory or Directory()
    book = Phrasebook(tags, words, lambda: directory.names)
    pieces = _pieces(text, book, directory, language)
    entries, fonts = _entries([font, *pieces] if font else pieces, book)
    tokens = split(_MINUS.sub(" not ", text))
    sentence = is_sentence(tokens, words)
    entries, guesses = with_guesses(entries, book, sentence)

    wishes: list[Wish] = []
    facts: list[Fact] = []
    ignored: dict[str, bool] = {}
    for entry, negated, alternative in _with_grammar(entries):
        parts = entry.parts()
        facts += [replace(part, negated=negated) for part in parts if isinstance(part, Fact)]
        if terms := book.usable_terms(entry, needed=not sentence):
            wish = Wish(entry.phrase, (terms,), negated, book.everyday_terms(entry))
            if alternative and wishes and not (negated or wishes[-1].negated):
                last = wishes.pop()
                wish = Wish(f"{last.label} or {wish.label}", last.choices + wish.choices)
            wishes.append(wish)
        elif not parts and all(entry.phrase != font.label for font in fonts):
            ignored[entry.phrase] = entry.unlisted
    if not (wishes or facts or fonts):
        book.refuse([word for word in ignored if not words.find(split(word))])
    unknown = [
        word
        for word, unlisted in ignored.items()
        if unlisted and not (sentence and is_english(word))
    ]
    distinct = {(wish.choices, wish.negated): wish for wish in wishes}
    reading = ParsedQuery(
        tuple(distinct.values()),
        tuple(dict.fromkeys(facts)),
        tuple(book.corrections.items()),
        tuple(word for word in ignored if word not in unknown),
        tuple(fonts),
        tuple(guesses),
        tuple(unknown),
        sentence=len(tokens) if sentence else 0,
        drift=drift_of(tokens, words) if sentence and wishes and not fonts else (),
    )
    if not sentence:
        _refuse_contradictions(reading.wishes)
    return reading


def _pieces(
    text: str, book: Phrasebook, directory: Directory, language: str | None
) -> Iterator[Entry | NamedFont]:
    whole = f"{text} lang:{language}"
    parts = _FACT.split(_MINUS.sub(" not ", spell_out_filters(text)))
    for words, kind, value in zip_longest(parts[::3], parts[1::3], parts[2::3]):
        for piece in FontFinder(words, book, directory).pieces():
            if isinstance(piece, str):
                yield from book.entries(split(in_the_far_east(piece, whole)))
            else:
                yield piece
        if kind:
            yield Entry(value, f"{kind.lower()}:{'-'.join(split(value)) or '-'}")


def _entries(
    pieces: Iterable[Entry | NamedFont], book: Phrasebook
) -> tuple[list[Entry], list[NamedFont]]:
    """A well-known font that is not there to look at stands for its genre too."""
    entries: list[Entry] = []
    fonts = []
    for piece in pieces:
        if isinstance(piece, Entry):
            entries.append(piece)
            continue
        *_, (_, negated, _) = _with_grammar([*entries, Entry(piece.label, "")])
        fonts.append(font := replace(piece, role="not") if negated else piece)
        genre = [*font.classic.genre, *font.style.tags] if font.classic else []
        has_genre = font.role == "first" or (font.role == "like" and not font.rows)
        if font.role not in AMONG_WORDS:
            entries.append(book.genre(font.label, genre if has_genre else ()))
    return entries, fonts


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
