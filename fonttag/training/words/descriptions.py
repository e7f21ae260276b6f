"""Designers' descriptions of their fonts, and what they teach of each word."""

import csv
from collections.abc import Container
from pathlib import Path

import numpy as np

from fonttag.errors import UsageError
from fonttag.search.parsing.free_text import AXES
from fonttag.search.parsing.spelling import is_english, split
from fonttag.training.evaluation.metrics import Numbers
from fonttag.training.words.encoder import Vectors, unit

_PENALTY = 3
_STRENGTH = 0.15
"""How far a usual word moves a score, where a listed word that is met moves it by about 3."""
_LEAST_SPREAD = 0.12  # or a few fonts would decide the weight of a rare tag


def read_descriptions(path: Path) -> dict[str, str]:
    """By family."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            return {row["family"]: row["text"] for row in csv.DictReader(file)}
    except (OSError, KeyError) as error:
        raise UsageError(f"the preset words needs {path}, with columns family and text") from error


def without_names(text: str, family: str, listed: Container[str]) -> str:
    """Without the family's words, and unlisted words whose capital is not a sentence's."""
    own, kept, before = {*split(family), "".join(split(family))}, [], "."
    for word in text.split():
        parts = split(word)
        opens = before[-1] in ".!?" and all(map(is_english, parts))
        capital = word.lstrip("(\"“‘'")[:1].isupper() and not opens
        left = [part for part in parts if part not in own and (not capital or part in listed)]
        kept += [word] if left == parts else left
        before = word
    return " ".join(kept)


def fit_drift(
    words: Vectors, uses: Numbers, used: Vectors, chances: Numbers
) -> tuple[Numbers, Numbers]:
    """Each word's place on AXES axes, and each tag's, whose product weighs the tag's root chance.

    `uses` (descriptions, used words) holds the weights of the words whose vectors are `used`, and
    `chances` the tags of the described fonts. A ridge regression links the two.
    """
    roots = np.sqrt(chances)
    spread = np.maximum(roots.std(0), _LEAST_SPREAD)
    looks = (roots - roots.mean(0)) / spread
    texts = unit(uses @ used)
    texts -= texts.mean(0)
    linear = texts.T @ np.linalg.solve(texts @ texts.T + _PENALTY * np.eye(len(texts)), looks)
    usual = uses.sum(0) @ used / uses.sum()
    effects = (used - usual) @ linear @ looks.T
    # The axes that best keep each word's effect on the fonts' scores.
    directions = np.linalg.svd(effects, full_matrices=False)[2][:AXES]
    to_axes = linear @ looks.T @ directions.T
    axes = np.linalg.lstsq(looks, directions.T, rcond=1e-3)[0] / spread[:, None]
    padding = [(0, 0), (0, AXES - len(directions))]
    places = (words - usual) @ to_axes * _STRENGTH / effects.std()
    return np.pad(places, padding), np.pad(axes, padding)
