"""`sync` puts the library's tags into other programs, and `activate` its fonts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fonttag import hookimpl

if TYPE_CHECKING:
    from fonttag import Library
    from fonttag.hosts import BaseHost

FOLDER = "sync"
"""Inside the library's home. It exists from the first sync on."""
_SWITCHES = ("activate", "deactivate")


@hookimpl
def fonttag_commands() -> list[tuple[str, str]]:
    switches = [(name, f"{__name__}.activation.command:{name}") for name in _SWITCHES]
    return [("sync", f"{__name__}.command:sync"), *switches]


@hookimpl
def fonttag_sync_hosts() -> list[BaseHost]:
    from fonttag_fontmanager.hosts import built_in

    return built_in()


@hookimpl
def fonttag_scan_finished(library: Library) -> None:
    fonttag_labels_changed(library)


@hookimpl
def fonttag_labels_changed(library: Library) -> None:
    # Most scans change nothing, so each step imports only what it takes to find that out.
    if (library.home / FOLDER).is_dir():
        from fonttag_fontmanager.records import Record

        records = Record.following(library)
        if not all(record.is_current(library.revision) for record in records):
            from fonttag_fontmanager.syncing import keep_current

            keep_current(library)
