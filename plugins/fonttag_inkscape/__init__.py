"""`fonttag inkscape`: an extension that finds and applies fonts inside Inkscape."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

from fonttag import hookimpl
from fonttag_inkscape.extension import STAR_FILES

if TYPE_CHECKING:
    from fonttag import Library

RECORD = "inkscape.json"
"""Inside the library's home: the profiles that it has been installed into."""


def extension_folder(profile: Path) -> Path:
    # Inkscape puts `extensions` on Python's path, where a folder named fonttag would hide ours.
    return profile / "extensions" / "fonttag-find-font"


def installed_profiles(library: Library) -> list[Path]:
    try:
        return list(map(Path, json.loads((library.home / RECORD).read_bytes())))
    except (FileNotFoundError, ValueError):
        return []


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


@hookimpl
def fonttag_refreshing(library: Library) -> None:
    for folder in map(extension_folder, installed_profiles(library)):
        if any(folder.glob(STAR_FILES)):
            from fonttag_inkscape.stars import take_in

            take_in(library, folder)
