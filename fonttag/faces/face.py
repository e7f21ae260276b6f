"""A face of the library, as every interface shows it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fonttag.faces.about import About
from fonttag.faces.coverage import can_write, is_web_font, unite


@dataclass(frozen=True, kw_only=True)
class _InFile(About):
    coverage: bytes = field(default=b"", repr=False)

    def covers(self, text: str) -> bool:
        """Whether the file at `path` can write the text by itself."""
        return can_write(self.coverage, text)


@dataclass(frozen=True)
class Copy(_InFile):
    """A face as one file holds it. Another file may name or number the same face otherwise."""

    path: Path
    index: int
    axes: Mapping[str, float]
    family: str
    style: str
    postscript_name: str


def write_together(copies: Iterable[Copy], text: str) -> bool:
    return can_write(unite(copy.coverage for copy in copies if is_web_font(copy.path)), text)


@dataclass(frozen=True)
class Face(_InFile):
    family: str
    style: str
    path: Path
    index: int = 0
    """Its number in a collection file."""
    axes: Mapping[str, float] = field(default_factory=dict)
    """The coordinates of a variable instance."""
    tags: Mapping[str, float] = field(default_factory=dict)
    """Probabilities from 0 to 1, with the user's labels applied."""
    own_tags: tuple[str, ...] = ()
    """The user's labels, then the reliable tags past their thresholds: what is shown and synced."""
    labels: Mapping[str, bool] = field(default_factory=dict)
    """What the user added (True) and removed (False)."""
    paths: tuple[Path, ...] = ()
    """Every file that holds this face, `path` first."""
    postscript_name: str = ""
    weight: float = 400
    """Weight, width and italic are as the font declares them, for selecting it in a program."""
    width: float = 100
    italic: bool = False
    script: str = "Latn"
    """The ISO 15924 code of the letters that it was tagged from."""
    features: tuple[str, ...] = ()
    """Its OpenType feature tags."""
    copies: tuple[Copy, ...] = ()
    """The face in each of its files, the one at `path` first."""

    @property
    def name(self) -> str:
        return f"{self.family} {self.style}".strip()

    @property
    def languages(self) -> list[str]:
        """The languages that it can write, the most spoken first."""
        from fonttag.faces.languages import all_languages

        return [language.name for language in all_languages() if self.writes(language.letters)]

    def writes(self, text: str) -> bool:
        """Whether one of its files can write the text, or the subsets of a web font together."""
        alone = any(copy.covers(text) for copy in self.copies)
        return alone or (len(self.copies) > 1 and write_together(self.copies, text))

    def to_json(self) -> dict[str, Any]:
        return {
            "family": self.family,
            "style": self.style,
            "path": str(self.path),
            "index": self.index,
            "axes": dict(self.axes),
            "tags": dict(self.tags),
            "own_tags": list(self.own_tags),
            "labels": dict(self.labels),
            "paths": [str(path) for path in self.paths],
            "postscript_name": self.postscript_name,
            "weight": self.weight,
            "width": self.width,
            "italic": self.italic,
            "script": self.script,
            "features": list(self.features),
            "other_names": list(self.other_names),
            "designer": self.designer,
            "foundry": self.foundry,
            "version": self.version,
            "licence": self.licence._asdict() | {"open": self.licence.open or None},
            "embedding": self.embedding,
            "ranges": {tag: axis._asdict() for tag, axis in self.ranges.items()},
            "tabular": self.tabular,
        }
