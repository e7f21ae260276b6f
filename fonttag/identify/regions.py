"""What `identify` answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from PIL import Image

from fonttag.identify.cutting import Box
from fonttag.search.results import Match


@dataclass(frozen=True)
class Region:
    """One font of a picture or a document."""

    box: Box
    """Its most prominent passage: in pixels, or in points on the first of a PDF's `pages`."""
    matches: tuple[Match, ...]
    """The best face of each family, best first. A score is a likeness of at most 1."""
    close: bool
    """False when no face of the library is near, so that the matches are only the nearest."""
    tags: dict[str, float] = field(default_factory=dict)
    """What the lettering itself shows, whatever the library holds."""
    lettering: Image.Image | None = None
    """What was compared. A font that is known by its name needs no comparing."""
    lines: tuple[Box, ...] = ()
    """Each line that was seen to be in this font."""
    pages: tuple[int, ...] = ()
    """Those of a PDF that use the font, from 1."""
    name: str | None = None
    """What the document calls the font. None for lettering that was only seen."""
    in_library: bool | None = None
    """Whether the first match is the very font of that name. None without a name."""
    text: str | None = None
    """The words that were compared, typed or read, if they fit well enough to be sure."""


@dataclass(frozen=True)
class Identification:
    image: Path
    regions: tuple[Region, ...]
    """One for each font. The first is the main lettering, which the properties describe."""

    @property
    def matches(self) -> tuple[Match, ...]:
        return self.regions[0].matches

    @property
    def tags(self) -> dict[str, float]:
        return self.regions[0].tags

    @property
    def close(self) -> bool:
        return self.regions[0].close

    @property
    def lettering(self) -> Image.Image | None:
        return self.regions[0].lettering


def merged(regions: Iterable[Region]) -> list[Region]:
    """Regions with one best face are one font, unless on one page that face is only the nearest."""
    kept: list[Region] = []
    for region in regions:
        for number, first in enumerate(kept):
            is_same_face = first.matches[0].name == region.matches[0].name
            if is_same_face and region.pages != first.pages:
                kept[number] = replace(first, pages=tuple(sorted({*first.pages, *region.pages})))
                break
            if is_same_face and first.close and region.close:
                kept[number] = replace(first, lines=first.lines + region.lines)
                break
        else:
            kept.append(region)
    return kept
