"""Find the font files in folders. Paths are plain strings here, as there may be very many."""

import os
import stat
from collections import deque
from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from fonttag.formats import is_font_file

Stamp = str
"""Changes when a file does. It leaves out the change time, which writing an attribute moves."""


@dataclass
class Found:
    files: dict[str, Stamp] = field(default_factory=dict)
    mounts: set[str] = field(default_factory=set)
    """Where another drive begins."""
    unreadable: dict[str, str] = field(default_factory=dict)
    """Folders that could not be listed, with the reason."""


def stamp_of(path: str) -> Stamp | None:
    """None unless the path leads to a regular file."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    is_file = stat.S_ISREG(status.st_mode)
    return f"{status.st_size} {status.st_mtime_ns} {status.st_mode}" if is_file else None


def is_under(path: str, places: Container[str]) -> bool:
    """Whether the path, or a folder above it, is one of the places."""
    while path not in places:
        path, name = os.path.split(path)
        if not name:
            return False
    return True


def discover(roots: Iterable[str], known: Container[str]) -> Found:
    """A `known` file is taken for a font without being opened, as is one named as a root."""
    found, visited = Found(), set[tuple[int, int]]()
    for root in sorted(roots):
        if stamp := stamp_of(root):
            found.files[root] = stamp
        elif os.path.isdir(root):  # noqa: PTH112
            if os.path.ismount(root):
                found.mounts.add(root)
            _walk(root, known, found, visited)
    return found


def _walk(root: str, known: Container[str], found: Found, visited: set[tuple[int, int]]) -> None:
    # Links wait at the far end of the queue, so a folder is met by its own name first.
    folders: deque[tuple[str, int | None]] = deque([(root, None)])
    while folders:
        folder, parent_device = folders.pop()
        try:
            status = os.stat(folder)  # noqa: PTH116
            if (status.st_dev, status.st_ino) in visited and status.st_ino:
                continue
            visited.add((status.st_dev, status.st_ino))
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            found.unreadable[folder] = f"the folder cannot be read: {error.strerror}"
            continue
        if parent_device not in (None, status.st_dev):
            found.mounts.add(folder)
        for entry in entries:
            path = entry.path
            if entry.name.startswith("._"):
                continue  # an AppleDouble file, which only bears the font's name
            if entry.is_dir(follow_symlinks=False):
                folders.append((path, status.st_dev))
            elif entry.is_symlink() and os.path.isdir(path):  # noqa: PTH112
                if not is_under(root, {os.path.realpath(path)}):  # it would lead out of the root
                    folders.appendleft((path, status.st_dev))
            elif (path in known or is_font_file(path)) and (stamp := stamp_of(path)):
                found.files[path] = stamp


def is_away(place: str) -> bool:
    """An unplugged drive leaves no folder behind, or an empty one."""
    try:
        with os.scandir(place) as entries:
            return next(entries, None) is None
    except NotADirectoryError:
        return stamp_of(place) is None
    except OSError:
        return True
