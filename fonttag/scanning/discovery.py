"""Find the font files in folders. Paths are plain strings here, as there may be very many."""

import os
import stat
import sys
import time
from collections import deque
from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from fonttag.fonts.archives import archive_of, is_zip_name
from fonttag.fonts.formats import is_font_file, is_font_name
from fonttag.paths import is_under

Stamp = str
"""Changes when a file does. It leaves out the change time, which writing an attribute moves."""
UNSETTLED = "?"
"""The stamp of a folder that has to be listed again, whatever its time."""

_TICK_SECONDS, _COARSE_TICK_SECONDS = 0.02, 2
_HAS_PLACEHOLDERS = sys.platform in ("win32", "darwin")
_DATALESS = 0x40000000  # macOS
_OFFLINE, _RECALL_ON_OPEN, _RECALL_ON_DATA_ACCESS = 0x1000, 0x40000, 0x400000  # Windows


@dataclass
class Found:
    files: dict[str, Stamp] = field(default_factory=dict)
    mounts: set[str] = field(default_factory=set)
    """Where another drive begins."""
    unreadable: dict[str, str] = field(default_factory=dict)
    """Folders that could not be listed, with the reason."""
    placeholders: list[str] = field(default_factory=list)
    """Fonts and folders that are only in the cloud."""
    watched: dict[str, Stamp] = field(default_factory=dict)
    """The roots, folders and broken links, each with its `watch_stamp` before it was listed."""


def _is_placeholder(status: os.stat_result, listed: bool = False) -> bool:
    """Opening one would download it. One of Windows' marks means this only in a listing."""
    marks = _OFFLINE | _RECALL_ON_DATA_ACCESS | (_RECALL_ON_OPEN if listed else 0)
    return _HAS_PLACEHOLDERS and bool(
        getattr(status, "st_flags", 0) & _DATALESS
        or getattr(status, "st_file_attributes", 0) & marks
    )


def stamp_of(path: str) -> Stamp | None:
    """None unless the path leads to a regular file. All that is in a zip has the zip's stamp."""
    try:
        status = os.stat(archive_of(path) or path)  # noqa: PTH116
    except OSError:
        return None
    is_file = stat.S_ISREG(status.st_mode) and not _is_placeholder(status)
    return f"{status.st_size} {status.st_mtime_ns} {status.st_mode}" if is_file else None


def watch_stamp(path: str) -> Stamp:
    """Changes when a folder's entries or a file do. It is empty for what is not there."""
    try:
        status = os.stat(archive_of(path) or path)  # noqa: PTH116
    except OSError:
        return ""
    size = "cloud" if _is_placeholder(status) else status.st_size
    return f"{status.st_mtime_ns} {status.st_ino} {status.st_mode} {size}"


def settled_stamp(path: str) -> Stamp:
    """A second change within one tick of the drive's clock would leave the stamp as it is."""
    stamp = watch_stamp(path)
    changed = int(stamp.partition(" ")[0] or 0) / 1e9
    tick = _COARSE_TICK_SECONDS if changed.is_integer() else _TICK_SECONDS
    return UNSETTLED if abs(time.time() - changed) < tick else stamp


def discover(roots: Iterable[str], known: Container[str], skip: Container[str] = ()) -> Found:
    """A `known` file is taken for a font without being opened, as is one named as a root.

    The folders in `skip` are entered only if they are roots.
    """
    found, visited = Found(), set[tuple[int, int]]()
    for root in sorted(roots):
        found.watched.setdefault(root, settled_stamp(root))
        if stamp := stamp_of(root):
            found.files[root] = stamp
        elif os.path.isdir(root):  # noqa: PTH112
            if os.path.ismount(root):
                found.mounts.add(root)
            _walk(root, known, skip, found, visited)
    return found


def _walk(
    root: str,
    known: Container[str],
    skip: Container[str],
    found: Found,
    visited: set[tuple[int, int]],
) -> None:
    # Links wait at the far end of the queue, so a folder is met by its own name first.
    folders: deque[tuple[str, int | None]] = deque([(root, None)])
    while folders:
        folder, parent_device = folders.pop()
        try:
            status = os.stat(folder)  # noqa: PTH116
            if (status.st_dev, status.st_ino) in visited and status.st_ino:
                continue
            visited.add((status.st_dev, status.st_ino))
            found.watched[folder] = settled_stamp(folder)
            entries = _local_entries(folder, found) if not _is_placeholder(status) else []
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
                if path not in skip:
                    folders.append((path, status.st_dev))
            elif entry.is_symlink() and os.path.isdir(path):  # noqa: PTH112
                target = os.path.realpath(path)  # a link to a folder above would leave the root
                if not (is_under(root, {target}) or path in skip or target in skip):
                    folders.appendleft((path, status.st_dev))
            elif (path in known or is_font_file(path)) and (stamp := stamp_of(path)):
                found.files[path] = stamp
            elif entry.is_symlink() and not watch_stamp(path):
                found.watched[path] = ""  # its target can arrive and leave the folder as it is


def _local_entries(folder: str, found: Found) -> list[os.DirEntry[str]]:
    entries = []
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if not (_HAS_PLACEHOLDERS and _is_placeholder(entry.stat(follow_symlinks=False), True)):
            entries.append(entry)
        elif entry.is_dir() or is_font_name(entry.name) or is_zip_name(entry.name):
            found.placeholders.append(entry.path)
            found.watched[entry.path] = watch_stamp(entry.path)
    return entries


def is_away(place: str) -> bool:
    """An unplugged drive leaves no folder behind, or an empty one."""
    try:
        with os.scandir(place) as entries:
            return next(entries, None) is None
    except OSError:
        return stamp_of(place) is None
