"""What fonttag needs from an open font, whatever its format."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fonttag.faces.about import About

Ink = NDArray[np.uint8]
"""Coverage from 0 (paper) to 255 (ink), top row first."""


class Box(NamedTuple):
    """A glyph's ink and advance in ems. The y axis points up from the baseline."""

    left: float
    bottom: float
    right: float
    top: float
    advance: float


@dataclass(frozen=True)
class Declared:
    """What a face says of itself. Programs select it by these; tags never rest on them."""

    family: str
    style: str
    postscript_name: str
    weight: float = 400
    width: float = 100
    italic: bool = False
    version: str = ""


class Typeface(ABC):
    """One face of an open font file: a static font, or one instance of a variable font."""

    index: int
    axes: Mapping[str, float]
    symbolic = False
    """Its own character map says that it holds signs, whatever codes they have."""

    @abstractmethod
    def declared(self) -> Declared:
        """Its names and flags. A name that is missing is empty."""

    def about(self) -> About:
        """Who made it and on what terms, as far as its format says."""
        return About()

    @abstractmethod
    def characters(self) -> Set[int]:
        """The Unicode code points that it maps."""

    def boxless(self, codes: Sequence[int]) -> list[int]:
        """Those of these code points that have no `box`."""
        return [code for code in codes if not self.box(chr(code))]

    def maybe_blank(self, codes: Sequence[int]) -> Sequence[int]:
        """These code points, less any that it can quickly tell to have ink."""
        return codes

    @abstractmethod
    def features(self) -> frozenset[str]:
        """Its OpenType feature tags."""

    @abstractmethod
    def box(self, character: str) -> Box | None:
        """The character's measures, or None when it is unmapped or has no ink."""

    @abstractmethod
    def advance(self, text: str) -> float:
        """The width of the shaped text in ems."""

    @abstractmethod
    def draw(
        self,
        text: str,
        size: float,
        shape: tuple[int, int],
        origin: tuple[float, float],
        tracking: float = 0,
    ) -> Ink:
        """Draw one unhinted line at `size` pixels an em on a canvas of (rows, columns).

        `origin` is the left end of the baseline, from the top left. `tracking` is in ems.
        """
