"""A face of the library, as every interface shows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Face:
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
