"""What a search answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Mask
from fonttag.catalog.columns import Rows
from fonttag.faces.face import Face
from fonttag.search.parsing.reading import ParsedQuery

DEFAULT_PREVIEW = "Sphinx of black quartz"
_MOST_STYLES_NAMED = 4

M = TypeVar("M", bound="Match")


@dataclass(frozen=True)
class Reason:
    """How well a face meets one part of the query, from 0 to 1."""

    label: str
    score: float
    guess: bool = False
    """It rests on a tag of the user's that was learned from other fonts."""
    unreliable: bool = False
    """It rests on a tag that the model cannot tell well from the shapes."""
    fact: bool = False
    """It is known and not estimated, as "same metrics as Arial" is."""

    def __str__(self) -> str:
        if self.fact:
            return self.label
        mark = " (guess)" if self.guess else " (unreliable)" if self.unreliable else ""
        return f"{self.label} {self.score:.0%}{mark}"


@dataclass(frozen=True)
class Match(Face):
    score: float = 0
    reasons: tuple[Reason, ...] = ()
    styles: tuple[str, ...] = ()
    """Those of its whole family."""
    row: int = field(default=-1, compare=False, repr=False)
    """Its row in the catalog that was searched."""

    @property
    def why(self) -> str:
        return " · ".join(map(str, self.reasons)) or f"{self.score:.0%}"

    @property
    def family_styles(self) -> str:
        """In a few words: "Regular, Bold, Italic" or "18 styles with italics"."""
        if len(self.styles) <= _MOST_STYLES_NAMED:
            return ", ".join(self.styles)
        sloped = any(word in style for style in self.styles for word in ("Italic", "Oblique"))
        return f"{len(self.styles)} styles{' with italics' * sloped}"

    @classmethod
    def of(cls: type[M], face: Face, score: float, **more: Any) -> M:
        fields: dict[str, Any] = {**vars(face), "score": float(score), **more}
        return cls(**fields)


@dataclass(frozen=True)
class Results(Sequence[Match]):
    """The matches, best first."""

    matches: tuple[Match, ...]
    reading: ParsedQuery
    notes: tuple[str, ...] = ()
    """What the person should know of this answer, such as that no font is a good one."""
    preview: str = DEFAULT_PREVIEW
    """The text to draw samples in."""
    like: Face | None = None
    """The face that the matches resemble, for `similar`."""
    warnings: tuple[str, ...] = ()
    """What the person should know of the library, and a reader of their sheet need not."""

    @overload
    def __getitem__(self, index: int) -> Match: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Match]: ...
    def __getitem__(self, index: int | slice) -> Match | Sequence[Match]:
        return self.matches[index]

    def __len__(self) -> int:
        return len(self.matches)


@dataclass(frozen=True)
class RankedRows:
    """Results before a Match is made of each, which a long list needs only for its page."""

    rows: Rows
    scores: NDArray[np.float64]
    eligible: Mask
    """Every face that passed the filters and is no weak match."""
    reading: ParsedQuery
    notes: tuple[str, ...]
    preview: str
    like: Face | None
    matches: Callable[[Rows, Iterable[float]], tuple[Match, ...]]
    """Makes the matches of some of the rows, given their scores."""
