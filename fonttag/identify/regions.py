"""What `identify` answers."""

from dataclasses import dataclass, field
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
