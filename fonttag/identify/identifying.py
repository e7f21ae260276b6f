"""Name the font in a picture: match its lettering against the faces of the library."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from fonttag.card import Card
from fonttag.catalog.catalog import Catalog
from fonttag.identify.index import PictureIndex
from fonttag.identify.lettering import Lettering
from fonttag.identify.recogniser import Floats, Recogniser
from fonttag.identify.wording import likeness_in_words
from fonttag.search import ordering
from fonttag.search.results import Match

_CANDIDATES = 50
_FACES_OF_A_FAMILY = 2
_CLASSES = ("sans", "serif", "slab", "script")
_SURE, _AGREES, _CLASS_WEIGHT = 0.7, 0.85, 6


@dataclass(frozen=True)
class Identification:
    image: Path
    matches: tuple[Match, ...]
    """The best face of each family, best first. A score is a likeness of at most 1."""
    tags: dict[str, float]
    """What the lettering itself shows, whatever the library holds."""
    close: bool
    """False when no face of the library is near, so that the matches are only the nearest."""
    lettering: Image.Image
    """The part of the picture that was compared."""


def match_lettering(
    image: Path,
    lettering: Lettering,
    catalog: Catalog,
    index: PictureIndex,
    recogniser: Recogniser,
    limit: int,
    text: str | None,
) -> Identification:
    likeness = index.likeness(lettering.embedding)
    likeness -= _class_penalty(catalog, lettering, recogniser.card, float(likeness.max()))
    ranked = ordering.best_first((np.arange(len(catalog)), likeness.astype(float)))
    close = bool(ranked[1][0] >= recogniser.card.close)
    if text and text.strip():
        ranked = _compare_words(ranked, catalog, lettering, text, recogniser)
    rows, scores = ordering.best_of_families(catalog, ranked, ranked[1])
    matches = map(Match.of, catalog.faces(rows[:limit]), scores.clip(0).round(4))
    tags = _shown_tags(lettering, recogniser.card)
    return Identification(image, tuple(matches), tags, close, lettering.picture())


def _class_penalty(catalog: Catalog, lettering: Lettering, card: Card, best: float) -> Floats:
    """The less sure the best match, the more it matters that a face is of the lettering's class."""
    seen = np.array([lettering.tags[n] for n, tag in enumerate(card.tags) if tag.name in _CLASSES])
    classes = [tag.name for tag in card.tags if tag.name in _CLASSES]
    if not classes or not catalog.tags.keys() >= set(classes):
        return np.zeros(len(catalog), np.float32)
    agreement = seen**2 @ [catalog.scores(name) for name in classes] / (seen @ seen + 1e-9)
    doubt = _CLASS_WEIGHT * max(_SURE - best, 0) * seen.max()
    penalty: Floats = doubt * np.maximum(_AGREES - agreement, 0)
    return penalty


def _compare_words(
    ranked: ordering.Ranked,
    catalog: Catalog,
    lettering: Lettering,
    text: str,
    recogniser: Recogniser,
) -> ordering.Ranked:
    rows, scores = ranked
    taken: Counter[int] = Counter()
    places = []
    for place, family in enumerate(catalog.family_numbers[rows].tolist()):
        taken[family] += 1
        if taken[family] <= _FACES_OF_A_FAMILY:
            places.append(place)
        if len(places) == _CANDIDATES:
            break
    closer = likeness_in_words(lettering, text, catalog.faces(rows[places]), recogniser)
    compared = np.zeros(len(rows), bool)
    compared[places] = ~np.isnan(closer)
    scores = scores.copy()
    scores[compared] = closer[~np.isnan(closer)]
    order = np.argsort(-scores, kind="stable")
    return ordering.put_behind((rows[order], scores[order]), ~compared[order])


def _shown_tags(lettering: Lettering, card: Card) -> dict[str, float]:
    chances = sorted(
        zip(lettering.tags.tolist(), card.tags, strict=True), key=lambda each: -each[0]
    )
    return {tag.name: round(p, 4) for p, tag in chances if tag.reliable and p >= tag.threshold}
