"""What a scan tells its caller."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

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

    def to_json(self) -> dict[str, Any]:
        skipped = [{"path": str(each.path), "reason": each.reason} for each in self.skipped]
        return vars(self) | {"skipped": skipped, "away": list(map(str, self.away))}
