"""What a scan tells its caller."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fonttag.errors import FontError

if TYPE_CHECKING:
    from fonttag.storage.succession import LostLabels

Progress = Callable[[int, int], None]
"""Called with the work that is done and the work in all."""


@dataclass(frozen=True)
class Skipped:
    path: Path
    reason: str


@dataclass
class ScanReport:
    """The counts are of faces. Those of a changed file count as added."""

    added: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    away: list[Path] = field(default_factory=list)
    """Remembered folders and drives that are not there now. Their fonts are kept, and hidden."""
    lost: list["LostLabels"] = field(default_factory=list)
    """Labels whose font went, or may have come back in a form too different to be sure of."""

    def raise_if_skipped(self) -> None:
        """For the scan of one file. A zip may hold some bad fonts beside its good ones."""
        if self.skipped and not (self.added or self.unchanged):
            raise FontError(f"cannot use {self.skipped[0].path}: {self.skipped[0].reason}")

    def lost_warning(self) -> str:
        more = f" and {len(self.lost) - 1:,} more" if self.lost[1:] else ""
        fonts = self.lost[0].name + more
        what = "labels" if self.lost[0].labels else "collections"
        return f"the {what} of {fonts} have lost their font: `fonttag label --lost` lists them"

    def to_json(self) -> dict[str, Any]:
        skipped = [{"path": str(each.path), "reason": each.reason} for each in self.skipped]
        away, lost = list(map(str, self.away)), [each.to_json() for each in self.lost]
        return vars(self) | {"skipped": skipped, "away": away, "lost": lost}
