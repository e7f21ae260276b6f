"""Name the font in a picture: match its lettering against the faces of the library."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from fonttag.card import Card
from fonttag.catalog import Catalog
from fonttag.errors import LibraryError, ModelError, UsageError
from fonttag.paths import AnyPath, full_path
from fonttag.pictures.index import PictureIndex, picture_index
from fonttag.pictures.lettering import Lettering, find_lettering
from fonttag.pictures.opening import Crop, PictureError, open_picture
from fonttag.pictures.recogniser import Floats, Recogniser, load_recogniser
from fonttag.pictures.wording import likeness_in_words
from fonttag.scanning.report import Progress
from fonttag.search import Match, ordering

if TYPE_CHECKING:
    from fonttag.library import Library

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


def identify(
    library: "Library",
    image: AnyPath,
    *,
    limit: int = 5,
    text: str | None = None,
    crop: Crop | None = None,
    model: AnyPath | None = None,
    progress: Progress | None = None,
) -> Identification:
    """Raises PictureError for a picture that cannot be read or has no text."""
    if limit < 1:
        raise UsageError(f"a limit is 1 or more, not {limit}")
    picture = open_picture(Path(image), crop)
    recogniser = _recogniser(library, model)
    lettering = find_lettering(picture, recogniser)
    if not lettering:
        raise PictureError(f"found no text in {image}: crop it to the lettering")
    library.filled_catalog()

    def match(catalog: Catalog) -> Identification:
        if not len(catalog):
            raise LibraryError("all the library's fonts have been moved or deleted: scan again")
        index = picture_index(library.cache, catalog, recogniser, progress)
        return _match(Path(image), lettering, catalog, index, recogniser, limit, text)

    return library.confirmed(match, lambda found: found.matches)


def _match(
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


def _recogniser(library: "Library", model: AnyPath | None) -> Recogniser:
    path = model or library.plugins.first("fonttag_model", job="identify")
    if not path:
        raise ModelError("no model for pictures is installed: install fonttag again")
    return load_recogniser(full_path(path))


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
