"""Match the lettering of a picture against the faces of the library."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.columns import Mask, Rows
from fonttag.identify.comparing import compare
from fonttag.identify.cutting import enclosing
from fonttag.identify.grouping import Group, led_by, look_closely
from fonttag.identify.index import PictureIndex, open_faces
from fonttag.identify.lettering import Lettering
from fonttag.identify.opening import Picture
from fonttag.identify.quoting import line_saying
from fonttag.identify.recogniser import Floats, Recogniser
from fonttag.identify.regions import Region, merged
from fonttag.identify.wording import wordings_of
from fonttag.search import ordering
from fonttag.search.results import Match

_CANDIDATES, _FACES_OF_A_FAMILY = 32, 2
_CLASSES = (("sans",), ("serif", "slab"), ("script",))
_SURE, _AGREES, _CLASS_WEIGHT = 0.72, 0.85, 2
_PLUMB_BONUS = 0.01
_GAIN_IN_WORDS = 0.15
"""About how much more alike a face is when it writes the same words."""
_CLOSE_IN_WORDS, _LEAST_SCORE = 0.84, 1e-6


@dataclass(frozen=True)
class Matcher:
    catalog: Catalog
    index: Callable[[], PictureIndex]
    """Called only when there is lettering to match, as the first call draws every face."""
    recogniser: Recogniser
    limit: int

    def regions(self, picture: Picture, groups: list[Group], text: str) -> list[Region]:
        """With `text`, the line that says it leads; if none is read to, the main lettering."""
        if text and (said := line_saying(text, picture.pixels, [*chain(*groups)])):
            main, *others = sorted(groups, key=lambda group: said not in group)
            groups = [led_by(said, main), *others]
        return merged(self.region(picture, g, "" if n else text) for n, g in enumerate(groups))

    def region(self, picture: Picture, group: Group, text: str = "") -> Region:
        def answer(upright: bool) -> Region:
            lettering = look_closely(picture.pixels, group, self.recogniser, upright)
            return self._match(picture, lettering, text)

        lead = group[0]
        if lead.camera_slant <= 0:
            return answer(upright=lead.camera_slant < 0)
        # Stems that lean to the right may be those of a rising italic. An oblique and its upright
        # match about as well, so the nearer to plumb the stems are, the likelier is the camera.
        upright, slanted = answer(True), answer(False)
        bonus = _PLUMB_BONUS * (1 - 2 * lead.out_of_plumb)
        return upright if upright.matches[0].score + bonus > slanted.matches[0].score else slanted

    def _match(self, picture: Picture, lettering: Lettering, text: str) -> Region:
        likeness, strays = self.index().likeness(lettering.embedding), self._strays(lettering)
        letters = "".join(filter(str.isalnum, text))
        unable = ~self.catalog.writes(letters) if letters else np.zeros(len(likeness), bool)
        scores = likeness - _doubt(likeness.max()) * strays
        candidates = self._candidates(np.where(unable, -np.inf, scores))
        opened = list(open_faces(self.catalog.faces(candidates)))
        wordings = wordings_of(lettering, text)
        closer = compare(wordings, opened, likeness[candidates], self.recogniser)
        in_words, is_final = closer.likeness.max() if closer else 0, np.zeros(len(scores), bool)
        if closer:
            rows = candidates[closer.finalists]
            doubt = _doubt(max(likeness.max(), in_words - _GAIN_IN_WORDS))
            scores[rows], is_final[rows] = closer.likeness - doubt * strays[rows], True
        ranked = _ranked(scores, ~is_final, unable)
        rows, best = ordering.best_of_families(self.catalog, ranked, ranked[1])
        faces = self.catalog.faces(rows[: self.limit])
        return Region(
            box=picture.locate(enclosing(frame.box for frame in lettering.block)),
            matches=tuple(map(Match.of, faces, best.clip(0, 1).round(4))),
            close=bool(likeness.max() >= self.recogniser.card.close or in_words >= _CLOSE_IN_WORDS),
            tags=self._shown_tags(lettering),
            lettering=lettering.picture(),
            lines=tuple(picture.locate(frame.box) for frame in lettering.frames),
            pages=(picture.page,) if picture.page else (),
            text=closer.text if closer else None,
        )

    def _candidates(self, scores: Floats) -> Rows:
        """The best of each family come before the second best of any."""
        taken: Counter[int] = Counter()
        turns: list[tuple[int, int]] = []
        for row in np.argsort(-scores, kind="stable"):
            taken[family := int(self.catalog.family_numbers[row])] += 1
            if taken[family] <= _FACES_OF_A_FAMILY:
                turns.append((taken[family], row))
            if len(turns) == _CANDIDATES:
                break
        return np.array([row for _, row in sorted(turns, key=lambda turn: turn[0])])

    def _strays(self, lettering: Lettering) -> Floats:
        """How far each face is from being of the lettering's class."""
        shown = dict(zip((t.name for t in self.recogniser.card.tags), lettering.tags, strict=True))
        if not all(tag in shown and tag in self.catalog.tags for tag in chain(*_CLASSES)):
            return np.zeros(len(self.catalog), np.float32)
        seen = np.array([sum(shown[tag] for tag in tags) for tags in _CLASSES]) ** 2
        faces = [np.max([self.catalog.scores(tag) for tag in tags], 0) for tags in _CLASSES]
        agreement = seen @ faces / (seen.sum() + 1e-9)
        strays: Floats = np.maximum(_AGREES - agreement, 0)
        return strays

    def _shown_tags(self, lettering: Lettering) -> dict[str, float]:
        chances = zip(lettering.tags.tolist(), self.recogniser.card.tags, strict=True)
        shown = [(p, tag.name) for p, tag in chances if tag.reliable and p >= tag.threshold]
        return {name: round(p, 4) for p, name in sorted(shown, reverse=True)}


def _ranked(scores: Floats, *behind: Mask) -> ordering.Ranked:
    """Best first, but with each of these sets of rows in turn moved to the end."""
    rows, best = ordering.best_first((np.arange(len(scores)), scores.astype(float)))
    ranked = rows, best.clip(_LEAST_SCORE)
    for each in behind:
        ranked = ordering.put_behind(ranked, each[ranked[0]])
    return ranked


def _doubt(likeness: float) -> float:
    """The less sure the best match, the more it matters that a face is of the lettering's class."""
    return _CLASS_WEIGHT * max(_SURE - likeness, 0)
