"""What gives a library its tags: one model, and the plugins' taggers."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from fonttag.card import read_card
from fonttag.errors import describe_error
from fonttag.faces.tag import Tag

if TYPE_CHECKING:
    from fonttag.specimens.reading import Reading

log = logging.getLogger("fonttag")


class Tagger(Protocol):
    """Gives tags beside the model's. Fonts are tagged again when `version` changes."""

    @property
    def version(self) -> str: ...

    @property
    def tags(self) -> Sequence[Tag]: ...

    def tag(self, face: Reading) -> Mapping[str, float]:
        """Probabilities from 0 to 1. A tag that is left out is 0."""


def checked_tagger(tagger: Tagger) -> Tagger:
    """Raises TypeError for what could not serve as one."""
    if lacking := [name for name in ("version", "tags", "tag") if not hasattr(tagger, name)]:
        raise TypeError(f"its tagger {type(tagger).__name__} has no `{lacking[0]}`")
    if not all(isinstance(tag, Tag) for tag in tagger.tags):
        raise TypeError(f"the tags of {type(tagger).__name__} are not fonttag.Tag objects")
    return tagger


class TagSource:
    def __init__(self, model: Path, taggers: Sequence[Tagger] = ()) -> None:
        self.model, self.card, self._taggers = model, read_card(model, "tags"), taggers
        added = [tag for tagger in taggers for tag in tagger.tags]
        self.tags = list({tag.name: tag for tag in [*self.card.tags, *added]}.values())
        versions = [(tagger.version, [tag.name for tag in tagger.tags]) for tagger in taggers]
        self.key = f"{self.card.fingerprint} {versions}"
        """Predictions are stored under this key, so those of two models never meet."""
        self._columns = {tag.name: column for column, tag in enumerate(self.tags)}
        self._failed: set[int] = set()

    def scores(self, face: Reading, predicted: NDArray[np.float32]) -> NDArray[np.float32]:
        """A probability for each of `tags`, given the model's."""
        from fonttag.specimens.alphabet import ANCIENT, SIGNS

        scores = np.zeros(len(self.tags), np.float32)
        if face.specimen.script not in (SIGNS, *ANCIENT):
            scores[: len(predicted)] = predicted
        elif "symbols" in self._columns:
            scores[self._columns["symbols"]] = 1
        for tagger in self._taggers:
            try:
                given = tagger.tag(face)
                for tag in tagger.tags:
                    scores[self._columns[tag.name]] = given.get(tag.name, 0)
            except Exception as error:
                self._warn_once(tagger, face, error)
        return np.fmin(np.fmax(scores, 0), 1)  # these two turn NaN into 0

    def _warn_once(self, tagger: Tagger, face: Reading, error: Exception) -> None:
        if id(tagger) not in self._failed:
            self._failed.add(id(tagger))
            name = type(tagger).__name__
            log.warning("the tagger %s failed on %s: %s", name, face.path, describe_error(error))
