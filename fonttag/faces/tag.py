"""A tag of the vocabulary, and how tags are spelt."""

import re
import unicodedata
from dataclasses import dataclass

from fonttag.errors import UsageError

LONGEST_TAG = 64
_JOINERS = str.maketrans("", "", "\u200c\u200d")  # Persian words and emoji hold these


@dataclass(frozen=True)
class Tag:
    name: str
    meaning: str = ""
    kind: str = ""
    threshold: float = 0.5
    """A face has the tag from this probability up."""
    reliability: float | None = None
    """Average precision on families that the model had not seen; None when unmeasured."""
    reliable: bool = True
    """An unreliable tag can be searched for, but is never shown or synced as a font's own."""
    within: str = ""
    """For a genre, its class. The genres of one class share that class's probability."""


def stored_form(text: str) -> str:
    """As a label is stored: "Art Deco" is `art-deco`."""
    tag = re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFC", text).lower()).strip("-")
    if len(tag) > LONGEST_TAG:
        raise UsageError(f'a tag has at most {LONGEST_TAG} characters: "{tag[:20]}…" is too long')
    if not (tag.translate(_JOINERS).isprintable() and tag):
        raise UsageError(f'"{text}" cannot be a tag: use letters, digits and signs that print')
    return tag


def normal_form(tag: str) -> str:
    """Without signs and variant letters too, for merging the free-form tags of a corpus."""
    letters = unicodedata.normalize("NFKC", tag).casefold()
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    return "-".join(spaced.split())
