"""English spelling, as far as a query needs it: endings, slips of the keys, nearest words."""

import re
import string
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"

_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'`‘’\u00ad\u200b-\u200f\ufe0f\ufeff]")
# A pictograph counts as a word, so that it is reported and not lost with the punctuation.
_WORD = re.compile(r"[^\W_]+|[\u2600-\u27bf\U0001f000-\U0001faff]")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
_ENDINGS = ("ed", "ing", "er", "est", "ly", "y", "ish", "ness", "like", "esque", "al", "ful", "ous")
_SHORTEST_STEM = 4
_SHORTEST_SLIP = 4
_LONG_WORD = 8
_LONGEST_WORD = 40
_MOST_COMPARED = 100


def fold(text: str) -> str:
    """Lower case without accents and apostrophes."""
    return _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text).casefold())


def split(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def singulars(word: str) -> list[str]:
    """The word, then whatever it might be the plural of."""
    if len(word) < _SHORTEST_STEM or word.endswith("ss"):
        return [word]
    return [word, *(word[: -len(end)] + new for end, new in _PLURALS if word.endswith(end))]


def stems(word: str) -> Iterator[str]:
    """What the word might be made from: "bolder" gives "bold", and "edgier" "edgy"."""
    for form in singulars(word):
        for ending in _ENDINGS:
            stem = form.removesuffix(ending)
            if stem != form and len(stem) >= _SHORTEST_STEM - 1:
                guesses = [stem, stem + "e"]
                if stem[-1] == "i":
                    guesses.append(stem[:-1] + "y")
                if stem[-1] == stem[-2]:
                    guesses.append(stem[:-1])
                yield from (guess for guess in guesses if len(guess) >= _SHORTEST_STEM)


def is_english(word: str) -> bool:
    """A real word is never taken for a slip of the keys: "bald" is not "bold"."""
    return _is_listed(word, "english.txt")


def is_common(word: str) -> bool:
    """Among the few thousand most frequent English words."""
    return _is_listed(word, "english-common.txt")


def _is_listed(word: str, dictionary: str) -> bool:
    if len(word) > _LONGEST_WORD:
        return False
    return word in _read(dictionary) or any(_is_listed(root, dictionary) for root in roots(word))


@cache
def _read(dictionary: str) -> frozenset[str]:
    _heading, words = (DATA / dictionary).read_text("utf-8").split("\n", 1)
    return frozenset(words.split())


def halves(word: str) -> Iterator[list[str]]:
    """The pairs of words that it might be a compound of."""
    last = min(len(word), _LONGEST_WORD) - _SHORTEST_STEM
    return ([word[:cut], word[cut:]] for cut in range(_SHORTEST_STEM, last + 1))


def roots(word: str) -> set[str]:
    """The shorter words that it might be a form of. The dictionary lists only those."""
    return {root for root in [*singulars(word), *stems(word)] if len(root) < len(word)}


def slips(word: str) -> Iterator[str]:
    """What one slip of the keys could have turned into this word, the likeliest kinds first."""
    cuts = [(word[:i], word[i:]) for i in range(len(word) + 1)]
    yield from (a + b[1] + b[0] + b[2:] for a, b in cuts if len(b) > 1)
    if len(word) < _SHORTEST_SLIP:
        return
    if len(word) < _LONG_WORD:
        cuts = cuts[1:]  # in a short word, another first letter makes another word
    yield from (a + b[1:] for a, b in cuts if b and a.endswith(b[0]))
    yield from (a + c + b for a, b in cuts for c in string.ascii_lowercase)
    yield from (a + c + b[1:] for a, b in cuts if b for c in string.ascii_lowercase)
    yield from (a + b[1:] for a, b in cuts if b)


def correct(word: str, *choices: Collection[str]) -> str | None:
    """The obvious word behind one slip of the keys, from the first collection that holds one."""
    if len(word) > _LONGEST_WORD:
        return None
    guesses = list(slips(word))
    for known in choices:
        if found := next((guess for guess in guesses if guess in known), None):
            return found
    return None


def sounds_like(word: str, choices: Iterable[str]) -> str | None:
    """A long word is still obvious after two or three slips: "sofisticated"."""
    close = nearest(word, choices, cutoff=0.84) if len(word) >= _LONG_WORD else []
    return close[0] if close else None


def nearest(word: str, choices: Iterable[str], cutoff: float = 0) -> list[str]:
    """Up to three choices, the most alike first."""
    from difflib import get_close_matches

    # Counting shared pairs of letters is far quicker than difflib, and leaves it few to compare.
    pairs = {a + b for a, b in pairwise(f" {word[:_LONGEST_WORD]} ")}
    likely = sorted(
        dict.fromkeys(choices),
        key=lambda choice: (
            -sum(pair in f" {choice} " for pair in pairs) / (len(choice) + len(word))
        ),
    )
    return get_close_matches(word, likely[:_MOST_COMPARED], cutoff=cutoff)
