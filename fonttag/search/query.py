"""What a person asks for. The CLI, the Python API and the Inkscape dialog all build this value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict

DEFAULT_LIMIT = 10
TEXT_FILTERS = ("lang", "name", "designer", "foundry", "licence", "embedding", "collection")
"""The fields of a Query that are facts of the same name."""
ADVICE = "name a look, a mood or a use, as in “bold sans” or “wedding”"


@dataclass(frozen=True)
class Query:
    words: str = ""
    """Tags and everyday words: "elegant serif, not bold"."""
    text: str | None = None
    """Only fonts that can write this."""
    lang: str | None = None
    """Only fonts with the letters of this language, given by code or English name."""
    within: Sequence[str | Path] = ()
    """Only fonts under one of these paths."""
    variable: bool | None = None
    """True for variable fonts only, False for static ones only."""
    features: Sequence[str] = ()
    """Only fonts with all these OpenType features, each a tag or a name: "smcp", "small caps"."""
    name: str | None = None
    """Only families whose name holds all these words."""
    designer: str | None = None
    foundry: str | None = None
    """Only fonts that state a designer, or a foundry, with all these words."""
    licence: str | None = None
    """Only fonts known to have this licence: "open" for any open one, or a name such as "OFL"."""
    embedding: str | None = None
    """Only fonts whose flags allow this much embedding: "print", "editable" or "installable"."""
    collection: str | None = None
    """Only the fonts of this collection."""
    limit: int | None = None
    """None is DEFAULT_LIMIT results or, with `all`, every one."""
    all: bool = False
    """Rank every font, however weak."""
    faces: bool = False
    """List every face, not only the best of each family."""

    @classmethod
    def of(cls, query: "str | Query", options: "Options") -> "Query":
        return replace(cls(query) if isinstance(query, str) else query, **options)

    @property
    def is_empty(self) -> bool:
        named = (getattr(self, kind) for kind in TEXT_FILTERS)
        filters = self.text, self.features, self.variable is not None, *named
        return not (self.words.strip() or any(filters))


class Options(TypedDict, total=False):
    """The fields of a Query as keyword arguments."""

    text: str | None
    lang: str | None
    within: Sequence[str | Path]
    variable: bool | None
    features: Sequence[str]
    name: str | None
    designer: str | None
    foundry: str | None
    licence: str | None
    embedding: str | None
    collection: str | None
    limit: int | None
    all: bool
    faces: bool
