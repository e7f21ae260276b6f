"""Read the words of a query as wishes and facts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from fonttag.errors import UsageError
from fonttag.search.parsing.classes import in_the_named_class
from fonttag.search.parsing.fonts import Directory, FontFinder, NamedFont
from fonttag.search.parsing.free_text import drift_of, is_sentence
from fonttag.search.parsing.guessing import with_guesses
from fonttag.search.parsing.idioms import in_the_far_east, spell_out_filters
from fonttag.search.parsing.lexicon import NOT, OR, SMALL
from fonttag.search.parsing.mentions import AMONG_WORDS
from fonttag.search.parsing.phrases import Phrasebook
from fonttag.search.parsing.reading import (
    SHORTEST_DESCRIPTION,
    ParsedQuery,
    Wish,
    refuse_contradictions,
)
from fonttag.search.parsing.spelling import is_english, split
from fonttag.search.parsing.words import FACTS, Entry, Fact, Words

LONGEST_QUERY = 1000
# A minus negates only at the front of a word: "-bold", but neither "semi-bold" nor "a - b".
_MINUS = re.compile(r"(?:^|(?<=[\s,;(]))[-−–!]+(?=[^\W_])")
_FACT = re.compile(rf"\b({'|'.join(FACTS)}):([\w.-]+|\"[^\"]*\")", re.IGNORECASE)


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
    if len(tokens) < SHORTEST_DESCRIPTION:
        wishes = in_the_named_class(wishes)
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
        refuse_contradictions(reading.wishes)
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
            kind = kind.lower()
            plain = (
                "".join(value.strip('"').split()) if kind == "letters" else "-".join(split(value))
            )
            yield Entry(value, f"{kind}:{plain or '-'}")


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
