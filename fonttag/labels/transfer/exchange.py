"""The library out, as JSON or CSV, and the user's labels back in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

ExportFormat = Literal["json", "csv"]


@dataclass(frozen=True)
class ImportReport:
    labels: int
    fonts: int
    waiting: int
    """Of `fonts`, those that are not in the library now. They get their labels when scanned."""
    collections: Sequence[str] = ()
    """Those that the file names."""
