"""One part of a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fonttag.search.results import Match

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Section:
    title: str
    matches: Sequence[Match]
    text: str | None = None
    """What the samples say."""
    picture: "Image | None" = None
    """Shown above the matches."""
    notes: Sequence[str] = ()
