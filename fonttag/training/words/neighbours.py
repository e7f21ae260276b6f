"""For each word, the phrase of the word lists whose looks it should borrow."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import PICTURE_TAGS
from fonttag.faces.tag import Tag
from fonttag.search.parsing.spelling import is_english, split
from fonttag.search.parsing.words import Term, Words
from fonttag.training.words.encoder import Vectors, unit

_SOFTNESS = 0.08
_AGREEMENT = 0.5
_BLOCK = 2048
_NEGATION = re.compile("^(un|in|im|il|ir|dis|non|anti)|less$")
_RELATED = 0.4


def listed_looks(words: Words, tags: Iterable[Tag]) -> dict[str, list[Term]]:
    """The English phrases and the tags that ask for a look, and for nothing but a look."""
    entries = (words.find(phrase.split()) for phrase in words.names())
    parts = {entry.phrase: entry.parts() for entry in entries if entry}
    parts |= {" ".join(split(tag.name)): [Term((tag.name,))] for tag in tags}
    looks = {}
    for phrase, all_parts in sorted(parts.items()):
        terms = [part for part in all_parts if isinstance(part, Term)]
        wanted = {tag for term in terms if not term.negated for tag in term.tags}
        plain = terms == all_parts and all(map(is_english, phrase.split()))
        if plain and wanted and wanted.isdisjoint(PICTURE_TAGS):
            looks[phrase] = terms
    return looks


def nearest(
    words: Vectors, phrases: Vectors, looks: Sequence[Sequence[Term]]
) -> tuple[NDArray[np.intp], Vectors]:
    """The number of each word's phrase, and their closeness.

    The very nearest is often a pun or a rhyme, so a phrase also counts for sharing its looks with
    the word's other neighbours.
    """
    meanings, chosen = _as_vectors(looks), []
    for start in range(0, len(words), _BLOCK):
        closeness = words[start : start + _BLOCK] @ phrases.T
        consensus = unit(np.exp(closeness / _SOFTNESS) @ meanings)
        chosen.append((closeness + _AGREEMENT * consensus @ meanings.T).argmax(1))
    numbers = np.concatenate(chosen)
    return numbers, (words * phrases[numbers]).sum(1)


def opposites(words: Sequence[str], vectors: Vectors, chosen: Vectors) -> NDArray[np.bool_]:
    """The words whose chosen phrase says the reverse: "dishonest" lies next to "truthful".

    Such a phrase is nearer still to the word without its negation, if that is a related word.
    """
    numbers = {word: number for number, word in enumerate(words)}
    plain = vectors[[numbers.get(_NEGATION.sub("", word), numbers[word]) for word in words]]
    found: NDArray[np.bool_] = (((plain - vectors) * chosen).sum(1) > 0) & (
        (plain * vectors).sum(1) >= _RELATED
    )
    return found


def _as_vectors(looks: Sequence[Sequence[Term]]) -> Vectors:
    tags = sorted({tag for terms in looks for term in terms for tag in term.tags})
    vectors = np.zeros((len(looks), len(tags)), np.float32)
    for vector, terms in zip(vectors, looks, strict=True):
        for term in terms:
            share = (-term.weight if term.negated else term.weight) / len(term.tags) ** 0.5
            vector[list(map(tags.index, term.tags))] += share
    return unit(vectors)
