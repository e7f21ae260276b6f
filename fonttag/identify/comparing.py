"""The second, closer comparison: each candidate writes the picture's own words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from fonttag.fonts.typeface import Typeface
from fonttag.identify.recogniser import Floats, Recogniser
from fonttag.identify.wording import Wording

Faces = Sequence[Typeface | None]

_TRIED_WITH, _FINALISTS, _WINDOWS = 4, 12, 2
_INDEX_WEIGHT, _OVERLAY_WEIGHT = 0.5, 4
_STRETCH_COST, _SHEAR_COST = 0.3, 0.2
_WELL_READ, _SURELY_READ = 0.8, 0.9
"""The fits that the best face must reach for the words to be used, and to be shown."""


@dataclass(frozen=True)
class Comparison:
    finalists: list[int]
    """The places of the faces that came closest."""
    likeness: Floats
    text: str | None
    """The words that were compared, if they are sure."""


def compare(
    wordings: Iterable[Wording], faces: Faces, likeness: Floats, recogniser: Recogniser
) -> Comparison | None:
    """The faces come with their `likeness` so far, best first. None if no wording fits."""
    if not (wording := max(wordings, key=lambda each: _fit(each, faces), default=None)):
        return None
    placings = {n: placing for n, face in enumerate(faces) if (placing := wording.place(face))}
    finalists = sorted(placings, key=lambda n: -placings[n].fit - likeness[n])[:_FINALISTS]
    if not (chosen := [placings[number] for number in finalists]):
        return None
    copies, fits = zip(*map(wording.overlay.compare, chosen), strict=True)
    if max(fits) < _WELL_READ:
        return None
    seen, *looks = recogniser.look([wording.overlay.seen, *copies], _WINDOWS)
    cosines = np.array([look.embedding for look in looks]) @ seen.embedding
    # Without a cost, a narrow or a slanted face would pass for the regular in perspective.
    costs = [_STRETCH_COST * each.stretch + _SHEAR_COST * each.shear for each in chosen]
    # The pixels count for less where the words, or the picture, let no face fit them well.
    trust = _OVERLAY_WEIGHT * max(fits) ** 4
    total = cosines + _INDEX_WEIGHT * likeness[finalists] + trust * (np.square(fits) - costs)
    text = wording.text if wording.is_sure and max(fits) > _SURELY_READ else None
    return Comparison(finalists, total / (1 + _INDEX_WEIGHT + trust), text)


def _fit(wording: Wording, faces: Faces) -> float:
    """With the likeliest faces that can write it."""
    placings = islice(filter(None, map(wording.place, faces)), _TRIED_WITH)
    return wording.bonus + max((placing.fit for placing in placings), default=-1)
