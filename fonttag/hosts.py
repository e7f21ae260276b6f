"""What a plugin provides so that `fonttag sync` can write tags into another program.

A host only reads and writes its program's format. `sync` works out the change, spares what the
user made, backs up, refuses while the program runs, and keeps the host current.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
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
    postscript_name: str


@dataclass(frozen=True)
class Tagging:
    """The library's confident, reliable tags and the user's labels."""

    fonts: Sequence[HostFont]
    bearers: Mapping[str, Sequence[int]]
    """For every tag, the positions in `fonts` of those that bear it, surest first."""

    def marks(self, names: Sequence[str | None]) -> Marks:
        """`names` holds the host's name for each of `fonts`, or None where it cannot see one."""
        return {
            tag: list(dict.fromkeys(filter(None, map(names.__getitem__, positions))))
            for tag, positions in self.bearers.items()
        }


@dataclass(frozen=True)
class Change:
    added: Marks
    removed: Marks
    result: Marks
    """All that the place is to hold, the user's marks first."""
    ours: Marks
    """The part of the result that is fonttag's."""
    disposable: bool
    """The place did not exist before the first sync, so it may be deleted once it is empty."""


@dataclass(frozen=True)
class Survey:
    """One reading of a place."""

    held: Marks
    """What is there now."""
    wanted: Marks
    """What the library has to say about the fonts that the host can see."""
    write: Callable[[Change], None]
    """Applies a change, wholly or not at all."""
    ours: Marks | None = None
    """What fonttag wrote, if the host can tell better than the record that `sync` keeps."""


class Host(ABC):
    name: str
    """As in `fonttag sync NAME`."""
    only_when_named = False
    ranked = False
    """The order of a tag's fonts matters to the host."""
    processes: tuple[str, ...] = ()
    """Glob patterns for the processes that would overwrite a change made while they run."""

    @abstractmethod
    def places(self) -> list[Path]:
        """Where each kind of installation keeps its tags, the usual kind first."""

    def is_present(self, place: Path) -> bool:
        return place.parent.is_dir()

    @abstractmethod
    def survey(self, place: Path, tagging: Tagging, recorded: Marks | None) -> Survey:
        """Reads a place and changes nothing. Raises FonttagError if it cannot be understood.

        `recorded` is what earlier syncs of this library wrote there, and None before the first.
        """
