"""The guard on every file that a person asks fonttag to write."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from fonttag.errors import UsageError
from fonttag.fonts.formats import is_font_file
from fonttag.paths import AnyPath, full_path
from fonttag.storage.folders import Folders

# A library would take a new file of such a name for its own.
_RESERVED = ("library.sqlite", "labels-backup", "words.txt", "activated.json", "inkscape.json")
# What the built-in plugins keep among other programs' settings.
_ELSEWHERE = {"fonttag-sync.json", "fonttag-find-font"}


def check_output(
    path: AnyPath, inputs: Iterable[AnyPath | None] = (), suffixes: Sequence[str] = ()
) -> Path:
    """The file to give to `replacing`, with links resolved.

    Raises UsageError for one of the `inputs`, a font or a file of fonttag's own, under any name.
    With `suffixes`, only a file whose real name ends in one of them may be replaced.
    """
    target = full_path(path)
    if obstacle := _obstacle(target, inputs, suffixes):
        raise UsageError(f"cannot write {path}: {obstacle}")
    return target


def _obstacle(target: Path, inputs: Iterable[AnyPath | None], suffixes: Sequence[str]) -> str:
    if not target.parent.is_dir():
        return f"there is no folder {target.parent}"
    if _is_own(target):
        return "it is among fonttag's own files; choose another folder"
    if not target.exists():
        return ""
    if not target.is_file():
        return "it is not a file"
    if _is_among(target, inputs):
        return "this command reads it; choose another name"
    if is_font_file(str(target)):
        return "it is a font; choose another name"
    if suffixes and target.suffix.lower() not in suffixes:
        return f"it exists and is no {' or '.join(suffixes)} file; choose another name"
    return "" if os.access(target, os.W_OK) else "it is read-only"


def _is_own(target: Path) -> bool:
    """Plugins keep files in these folders too, so all that is there counts."""
    if _ELSEWHERE.intersection(target.parts):
        return True
    folders = [Path(__file__).parents[1]]
    with suppress(FileNotFoundError):  # without a home folder there is no usual library
        folders += vars(Folders.of()).values()
    if any(_is_among(parent, folders) for parent in target.parents):
        return target.exists() or target.name.lower().startswith(_RESERVED)
    return _is_among(target, (entry for folder in folders for entry in folder.glob("*")))


def _is_among(path: Path, others: Iterable[AnyPath | None]) -> bool:
    for other in filter(None, others):
        with suppress(OSError):
            if path.samefile(full_path(other)):
                return True
    return False
