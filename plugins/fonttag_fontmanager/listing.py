"""The built-in hosts list their fonts apart from reading their tags, and can read a part.

The list is what costs: it takes a pass over all fonts. It is kept, so that a label needs none.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fonttag.hosts import BaseHost, HostFont, Marks, Survey
from fonttag_fontmanager.tagging import Numbers, Source, places_in

PREFIX = "fonttag "
"""Begins the name of a collection where nothing else can mark it as fonttag's."""
Seen = Iterable[tuple[int, str]]
"""The position in `Source.fonts` of each font that a host can see, with its name there."""


@dataclass(frozen=True)
class Part:
    """The marks that a sync is to look at. None stands for all."""

    tags: Set[str] | None = None
    fonts: Set[str] | None = None

    def has(self, tag: str) -> bool:
        return self.tags is None or tag in self.tags

    def of(self, marks: Marks) -> Marks:
        inside = {tag: marks[tag] for tag in marks if self.has(tag)}
        if self.fonts is None:
            return inside
        return {tag: list(filter(self.fonts.__contains__, inside[tag])) for tag in inside}

    def others(self, marks: Marks) -> Marks:
        """The marks of the other tags."""
        return {tag: marks[tag] for tag in marks if not self.has(tag)}


@dataclass(frozen=True)
class Request:
    source: Source
    listed: list[str]
    """The names of all the fonts that the host can see."""
    part: Part
    wanted: Marks
    recorded: Marks | None
    """None before the first sync."""

    def left_behind(self, held: Marks) -> Marks | None:
        """Of collections that only have a name like fonttag's, those of an earlier library."""
        earlier = {tag: held[tag] for tag in held if tag in self.source.tags}
        return earlier if self.recorded is None else None


class ListingHost(BaseHost):
    by_font = False
    """It keeps a list of tags for each font, and not one of fonts for each tag."""
    most: int | None = None
    """The number of fonts that a tag may have."""

    @abstractmethod
    def seen(self, place: Path, source: Source) -> Seen: ...

    @abstractmethod
    def read(self, place: Path, request: Request) -> Survey:
        """Like `Host.survey`. It may read more than the part; the rest is then left as it is."""

    def chosen(self, source: Source, listing: "Listing") -> dict[str, str]:
        """The library's tags that the host is to get, by its spelling of them."""
        return {tag: tag for tag in source.tags}

    def stripped(self, recorded: Marks) -> Set[str]:
        """The fonts that have lost their marks though the place shows no change."""
        return set()

    def leads(self, font: HostFont) -> bool:
        """Such fonts come before the others of a tag, however sure those are."""
        return False


@dataclass(frozen=True)
class Listing:
    """An entry for each row of the catalog and each name under which the host sees it."""

    names: list[str]
    rows: Numbers
    numbers: Numbers
    """Which of the names."""
    leading: Numbers

    @classmethod
    def of(cls, host: ListingHost, place: Path, source: Source) -> "Listing":
        fonts, names = source.fonts.fonts, dict[str, int]()

        def entries() -> Iterator[tuple[int, int, bool]]:
            for position, name in host.seen(place, source):
                yield position, names.setdefault(name, len(names)), host.leads(fonts[position])

        table = np.fromiter(entries(), (np.intp, 3))
        positions, numbers, leading = table[table[:, 0].argsort(kind="stable")].T
        return cls(list(names), source.rows[positions], numbers, leading)

    @classmethod
    def from_bytes(cls, names: list[str], content: bytes) -> "Listing":
        return cls(names, *np.frombuffer(content, "<i4").astype(np.intp).reshape(3, -1))

    def __bytes__(self) -> bytes:
        return np.array([self.rows, self.numbers, self.leading], "<i4").tobytes()

    def fonts(self, rows: Numbers) -> list[str]:
        """The names of the rows in their order, each once."""
        entries = places_in(self.rows, rows)
        numbers = self.numbers[entries[np.argsort(-self.leading[entries], kind="stable")]]
        places, firsts = np.arange(len(numbers)), np.full(len(self.names), len(numbers))
        np.minimum.at(firsts, numbers, places)
        return list(map(self.names.__getitem__, numbers[firsts[numbers] == places].tolist()))
