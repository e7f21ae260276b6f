"""What a plugin can add. The built-in features come through the same hooks."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pluggy

if TYPE_CHECKING:
    from fonttag.card import Job
    from fonttag.hosts import Host
    from fonttag.library.api import Library
    from fonttag.scanning.report import ScanReport
    from fonttag.scanning.tagging import Tagger

hookspec = pluggy.HookspecMarker("fonttag")
hookimpl = pluggy.HookimplMarker("fonttag")

Command = Callable[..., object] | str
"""A Typer command function or a `typer.Typer` group; as "module:name" it is imported on use."""


class Hooks(Protocol):
    @hookspec
    def fonttag_font_sources(self) -> Iterable[Path]:
        """Folders and files that count as installed fonts."""

    @hookspec(firstresult=True)
    def fonttag_model(self, job: Job) -> Path | None:
        """The model file for a job, where the user names none."""

    @hookspec
    def fonttag_taggers(self) -> Iterable[Tagger]:
        """Taggers that add to the model's vocabulary."""

    @hookspec
    def fonttag_word_files(self) -> Iterable[Path]:
        """Files that map everyday words to tags."""

    @hookspec
    def fonttag_commands(self) -> Iterable[tuple[str, Command]]:
        """Commands of the command line, each with its name."""

    @hookspec
    def fonttag_sync_hosts(self) -> Iterable[Host]:
        """Programs that `sync` writes tags into."""

    @hookspec
    def fonttag_scan_finished(self, library: Library, report: ScanReport) -> None:
        """Called after each scan, and after a path is forgotten."""

    @hookspec
    def fonttag_labels_changed(self, library: Library) -> None:
        """Called after the user's labels or collections have been changed or imported."""

    @hookspec
    def fonttag_refreshing(self, library: Library) -> None:
        """Called before a job reads the library, to take in what another program has left."""
