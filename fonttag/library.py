"""The Python API: the same jobs as the command line."""

from __future__ import annotations

from pathlib import Path

from fonttag.paths import AnyPath, Folders
from fonttag.plugins import load_plugins
from fonttag.scanning.report import Progress


class Library:
    def __init__(
        self,
        home: AnyPath | None = None,
        model: AnyPath | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._folders = Folders.of(home)
        self.home: Path = self._folders.data
        self.plugins = load_plugins()
