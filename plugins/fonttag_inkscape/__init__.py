"""`fonttag inkscape`: an extension that finds and applies fonts inside Inkscape."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fonttag import hookimpl

if TYPE_CHECKING:
    from fonttag import Library

RECORD = "inkscape.json"
"""Inside the library's home: the profiles that it has been installed into."""


@hookimpl
def fonttag_commands() -> list[tuple[str, str]]:
    return [("inkscape", f"{__name__}.command:inkscape")]


@hookimpl
def fonttag_scan_finished(library: Library) -> None:
    fonttag_labels_changed(library)


@hookimpl
def fonttag_labels_changed(library: Library) -> None:
    if (library.home / RECORD).exists():
        from fonttag_inkscape.installing import keep_current

        keep_current(library)
