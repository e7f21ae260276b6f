"""Paths as the library stores and compares them, and how a file is replaced."""

import os
import stat
import sys
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

AnyPath = str | os.PathLike[str]

_WAITS_FOR_READERS = (0.01, 0.03, 0.1, 0.3, 0.6, 1) if sys.platform == "win32" else ()


def home_folder() -> Path:
    """Raises FileNotFoundError for a user who has none, as in some containers."""
    try:
        return Path.home()
    except RuntimeError:
        raise FileNotFoundError("there is no home folder: set HOME") from None


def full_path(path: AnyPath) -> Path:
    """The path as the library stores it: absolute, with links resolved."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 - never raises


def spellings(path: AnyPath) -> set[str]:
    """How the library may hold the path: a scan keeps the links that it meets inside a folder."""
    written = Path(os.path.abspath(path))  # noqa: PTH100 - this one also removes ".."
    return {
        str(each) for each in (full_path(path), written, full_path(written.parent) / written.name)
    }


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` whole or not at all, and keeps its mode."""
    unfinished = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.part")
    try:
        with unfinished.open("wb") as file:
            with suppress(OSError):  # the file is new, or its drive has no modes
                unfinished.chmod(stat.S_IMODE(path.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        _move_over(unfinished, path)
    except OSError as error:
        if error.filename == str(unfinished):
            error.filename = str(path)  # the name that the user knows
        raise
    finally:
        unfinished.unlink(missing_ok=True)


def _move_over(source: Path, target: Path) -> None:
    """Windows refuses while either file is open, as by another search or a virus scanner."""
    for seconds in _WAITS_FOR_READERS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def nearest_of(path: str, places: Container[str]) -> str | None:
    """The place that is the path, or else the nearest one above it."""
    while path not in places:
        path, name = os.path.split(path)
        if not name:
            return None
    return path


def is_under(path: str, places: Container[str]) -> bool:
    return nearest_of(path, places) is not None
