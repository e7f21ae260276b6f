"""What a plugin provides so that `fonttag sync` can write tags into another program.

A host only reads and writes its program's format. `sync` works out the change, spares what the
user made, backs up, refuses while the program runs, and keeps the host current.
"""

import os
import shutil
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

Marks = Mapping[str, Sequence[str]]
"""For each tag, the fonts that bear it, under whatever names the host has for fonts."""


class HostFont(NamedTuple):
    """A face in one file. A face that has copies appears once for each."""

    path: str
    number: int
    """Its number in a collection file."""
    family: str
    style: str


@dataclass(frozen=True, eq=False)
class Tagging:
    """The library's confident, reliable tags and the user's labels."""

    fonts: Sequence[HostFont]
    bearers: Mapping[str, Sequence[int]]
    """For every tag, the positions in `fonts` of those that bear it, surest first."""
    labelled: frozenset[str] = frozenset()
    """The tags that the user has given to some font."""

    def marks(self, seen: Iterable[tuple[int, str]]) -> Marks:
        """`seen` pairs the position of each font that the host can see with its name there."""
        names: list[tuple[str, ...]] = [()] * len(self.fonts)
        for position, name in seen:
            names[position] += (name,)
        return {
            tag: list(dict.fromkeys(chain.from_iterable(map(names.__getitem__, positions))))
            for tag, positions in self.bearers.items()
        }

    def in_file(self, path: str) -> Sequence[int]:
        """The positions of the faces in a file, by whichever links it is reached."""
        return self._by_path.get(path) or self._by_real_path.get(self.real_path(path), ())

    def real_path(self, path: str) -> str:
        """`os.path.realpath`, but quick for many files in few folders."""
        folder, separator, name = path.rpartition(os.sep)
        if not folder or os.path.islink(path):  # noqa: PTH114
            return os.path.realpath(path)
        return self._real_folder(folder) + separator + name

    def named(self, name: str) -> Sequence[int]:
        """The positions of the faces called "Family Style", for copies that were not scanned."""
        return self._by_name.get(name.casefold(), ())

    @cached_property
    def _by_path(self) -> dict[str, list[int]]:
        return _positions(font.path for font in self.fonts)

    @cached_property
    def _by_real_path(self) -> dict[str, list[int]]:
        return _positions(self.real_path(font.path) for font in self.fonts)

    @cached_property
    def _real_folder(self) -> Callable[[str], str]:
        return cache(os.path.realpath)

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        return _positions(f"{font.family} {font.style}".casefold() for font in self.fonts)


def _positions(keys: Iterable[str]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for position, key in enumerate(keys):
        found[key].append(position)
    return found


@dataclass(frozen=True)
class Change:
    added: Marks
    removed: Marks
    result: Marks
    """All that the place is to hold, the user's marks first. No tag in it is empty."""
    ours: Marks
    """The part of the result that is fonttag's."""
    disposable: bool
    """The place did not exist before the first sync, so it may be deleted once it is empty."""

    @property
    def tags(self) -> list[str]:
        """The tags that gain or lose fonts."""
        return sorted({*self.added, *self.removed})


@dataclass(frozen=True)
class Survey:
    """One reading of a place."""

    held: Marks
    """What is there now."""
    wanted: Marks
    """What the library has to say about the fonts that the host can see."""
    write: Callable[[Change], None]
    """Applies a change, and leaves no file half written."""
    ours: Marks | None = None
    """What fonttag wrote, if the host can tell better than the record that `sync` keeps.

    `sync` leaves out of it what another library wrote.
    """


class BaseHost(ABC):
    """Where a program keeps its tags, and how to tell that it is there."""

    name: str
    """As in `fonttag sync NAME`."""
    unit = "font", "fonts"
    """What the host puts tags on: one, and several."""
    whereabouts: str | None = None
    """Words for where the tags go, if the place's path says nothing."""
    only_when_named = False
    ranked = False
    """The order of a tag's fonts matters to the host."""
    program: str | None = None
    """A command that shows the host to be installed."""
    processes: tuple[str, ...] = ()
    """Glob patterns for the processes that would overwrite a change made while they run."""

    @abstractmethod
    def places(self) -> list[Path]:
        """Where each kind of installation keeps its tags, the usual kind first."""

    def is_present(self, place: Path) -> bool:
        """Whether the place's folder exists, or the program is installed and has yet to start."""
        installed = self.program is not None and shutil.which(self.program) is not None
        return place.parent.is_dir() or (installed and self.places()[:1] == [place])


class Host(BaseHost):
    @abstractmethod
    def survey(self, place: Path, tagging: Tagging, recorded: Marks | None) -> Survey:
        """Reads a place and changes nothing. Raises FonttagError if it cannot be understood.

        `recorded` is what earlier syncs of this library wrote there, and None before the first.
        """
