"""Run the recognition model on lines of text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fonttag.card import Card, read_card
from fonttag.fonts.typeface import Ink
from fonttag.identify.lines import WINDOW_WIDTH, windows

if TYPE_CHECKING:
    from fonttag.torchscript import Network

Floats = NDArray[np.float32]
_BATCH = 32


@dataclass(frozen=True)
class Impression:
    """What the model makes of a line: a row for each of its windows."""

    embeddings: Floats
    tags: Floats
    is_text: Floats

    @property
    def embedding(self) -> Floats:
        return unit(self.is_text @ self.embeddings)


class Recogniser:
    def __init__(self, path: Path, card: Card) -> None:
        self.card, self._path = card, path

    @cached_property
    def _network(self) -> "Network":
        """A document whose fonts are all known by name never waits for torch."""
        from fonttag.torchscript import Network

        return Network(self._path)

    def look(self, lines: Sequence[Ink], most_windows: int) -> list[Impression]:
        """Windows overlap by a half, until a line has `most_windows`."""
        if not lines:
            return []
        wanted = (math.ceil(2 * line.shape[1] / WINDOW_WIDTH - 1) for line in lines)
        counts = [min(max(count, 1), most_windows) for count in wanted]
        cut = np.concatenate(list(map(windows, lines, counts)))
        outputs = [
            self._network(cut[start : start + _BATCH]) for start in range(0, len(cut), _BATCH)
        ]
        ends = np.cumsum(counts)[:-1]
        columns = (np.split(np.concatenate(column), ends) for column in zip(*outputs, strict=True))
        return [Impression(*parts) for parts in zip(*columns, strict=True)]


def load_recogniser(path: Path) -> Recogniser:
    card = read_card(path, "identify")
    return _loaded(path, card, card.fingerprint)


@cache
def _loaded(path: Path, card: Card, _fingerprint: str) -> Recogniser:
    return Recogniser(path, card)


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
