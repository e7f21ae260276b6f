"""What a font file tells of a face, beyond its name and style: who made it, and on what terms."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

EMBEDDINGS = ("restricted", "bitmap", "print", "editable", "installable")
"""What a font's flags let a document do with it, from the least to the most."""


class Licence(NamedTuple):
    """As the font states it. The terms that came with a purchase may differ."""

    name: str = ""
    """Set only for a common licence that the font names beyond doubt: "OFL", "GPL"."""
    text: str = ""
    """The start of the font's own words, when they name no common licence."""
    url: str = ""

    @property
    def open(self) -> bool:
        """Whether it is known to let anyone use the font and pass it on. False means unknown."""
        return bool(self.name)

    def __str__(self) -> str:
        return self.name or " ".join(filter(None, [self.text, self.url]))


class Axis(NamedTuple):
    minimum: float
    default: float
    maximum: float


@dataclass(frozen=True, kw_only=True)
class About:
    """What the font does not state is empty."""

    other_names: tuple[str, ...] = ()
    """The family's further names: in other languages, and those for older programs."""
    designer: str = ""
    foundry: str = ""
    version: str = ""
    licence: Licence = field(default_factory=Licence)
    embedding: str = ""
    """One of EMBEDDINGS."""
    ranges: Mapping[str, Axis] = field(default_factory=dict)
    """The axes of a variable font."""
    tabular: bool = False
    """Its default figures have one width."""


def revived(name: str, stored: Any) -> Any:
    """A field of About, from the lists that JSON has made of its tuples."""
    if name == "ranges":
        return {tag: Axis(*axis) for tag, axis in stored.items()}
    if name == "licence":
        return Licence(*stored)
    return tuple(stored) if name == "other_names" else stored
