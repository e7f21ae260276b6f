"""The characters that a face has, and what to show in one that lacks those of a text."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice

import numpy as np
from fontTools.unicodedata import script

from fonttag.faces.coverage import can_write
from fonttag.faces.face import Face
from fonttag.faces.languages import all_languages
from fonttag.specimens.alphabet import SIGNS

_SIGNS_SHOWN = 18
_WITHOUT_INK = ("Cc", "Cf", "Cs", "Zs", "Zl", "Zp")


def characters_of(face: Face) -> str:
    """All that its files have with ink, in Unicode's order."""
    coverages = {copy.coverage for copy in face.copies}
    return "".join(sorted({character for each in coverages for character in _characters(each)}))


def sample_for(face: Face, text: str) -> str:
    """The text, or its capitals. If the face lacks most of its letters, some that it has."""
    if face.script == SIGNS and text.isascii() and (icons := _icons(face.coverage)):
        return icons  # its letters, if any, are there only to be joined into icons
    letters = {character for character in text if character.isalnum()}
    if 2 * len(missing_from(face, "".join(letters))) <= len(letters):
        return text
    return text.upper() if face.covers(text.upper()) else _own_text(face.coverage, face.script)


def missing_from(face: Face, text: str) -> str:
    """The text's characters that the face lacks."""
    if any(copy.covers(text) for copy in face.copies):
        return ""
    return "".join(
        c for c in dict.fromkeys(unicodedata.normalize("NFC", text)) if not face.covers(c)
    )


def _icons(coverage: bytes) -> str:
    private = (c for c in _characters(coverage) if unicodedata.category(c) == "Co")
    icons = "".join(islice(private, _SIGNS_SHOWN))
    return icons if len(icons) == _SIGNS_SHOWN else ""


@lru_cache(1024)
def _own_text(coverage: bytes, own: str) -> str:
    for sample in _samples().get(own, ()):
        if can_write(coverage, sample):
            return sample
    letters = (c for c in _characters(coverage) if script(c) == own and c.isalpha())
    signs = (c for c in _characters(coverage) if not unicodedata.category(c).startswith("M"))
    return "".join(islice(letters, _SIGNS_SHOWN)) or "".join(islice(signs, _SIGNS_SHOWN))


@cache
def _samples() -> dict[str, list[str]]:
    """For each script, a line in each of its three most spoken languages."""
    samples: dict[str, list[str]] = {}
    for language in all_languages():
        samples.setdefault(script(language.sample[0]), []).append(language.sample)
    return {name: lines[:3] for name, lines in samples.items()}


def _characters(coverage: bytes) -> Iterator[str]:
    ranges = np.frombuffer(coverage, "<u4").reshape(-1, 2).tolist()
    every = (chr(code) for start, stop in ranges for code in range(start, stop))
    return (each for each in every if unicodedata.category(each) not in _WITHOUT_INK)
