"""Read fonts inside zips. Such a font's path goes through its zip: /a/b.zip/inner/Font.ttf."""

from __future__ import annotations

import io
import os
import re
import stat
import struct
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from fonttag.errors import FontError

if TYPE_CHECKING:
    from zipfile import ZipInfo

LARGEST_MEMBER = 100_000_000
LARGEST_LISTING = 8_000_000

_ZIP_IN_PATH = re.compile(rf"\.zip(?={re.escape(os.sep)})", re.IGNORECASE)
_LOCAL_HEADER = struct.Struct("<26xHH")  # it ends with the lengths of a name and an extra field
_ENCRYPTED = 0x1


def is_zip_name(path: str) -> bool:
    return path[-4:].lower() == ".zip"


def zips_above(path: str) -> list[str]:
    """The beginnings of the path that are named as zips, whether or not they exist."""
    return [path[: found.end()] for found in _ZIP_IN_PATH.finditer(path)]


def archive_of(path: str | os.PathLike[str]) -> Path | None:
    """The zip that the path leads into, if any. The zip is not opened."""
    return next(map(Path, filter(os.path.isfile, zips_above(os.fspath(path)))), None)


def font_bytes(path: Path) -> bytes:
    """The content of a font file, plain or zipped. Raises OSError or FontError."""
    if not (archive := archive_of(path)):
        return path.read_bytes()
    import zipfile
    import zlib

    if not (member := members(archive).get(str(path))):
        raise FontError("it is no longer in its zip")
    if is_zip_name(path.name):
        raise FontError("it is a zip inside a zip: unpack the outer one")
    if member.flag_bits & _ENCRYPTED:
        raise FontError("it is locked with a password: unpack the zip")
    # zipfile puts no bound on what the other methods unpack to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FontError("it is packed by another method than Deflate: unpack the zip")
    if member.file_size > LARGEST_MEMBER:
        raise FontError(f"it unpacks to more than {LARGEST_MEMBER // 10**6} MB")
    try:
        # A ZipFile would read the listing again for every font, or keep the zip open.
        with archive.open("rb") as file:
            file.seek(member.header_offset)
            file.seek(sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))), io.SEEK_CUR)
            return zipfile.ZipExtFile(file, "r", member).read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError) as error:
        raise FontError("its part of the zip is damaged") from error


def members(archive: Path) -> Mapping[str, ZipInfo]:
    """A zip's files by their paths. Raises OSError or FontError."""
    status = archive.stat()
    return _members(archive, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=2)
def _members(archive: Path, _version: object) -> Mapping[str, ZipInfo]:
    import zipfile

    try:
        with _ListingReader(io.FileIO(archive)) as file, zipfile.ZipFile(file) as opened:
            return _by_path(archive, opened.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise FontError("the zip is damaged or cut short") from error


class _ListingReader(io.BufferedReader):
    """zipfile takes a listing in one read, so one that is too long can be refused unread."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LARGEST_LISTING:
            raise FontError(f"the zip's list of files is longer than {LARGEST_LISTING // 10**6} MB")
        return super().read(size)


def _by_path(archive: Path, listing: Iterable[ZipInfo]) -> dict[str, ZipInfo]:
    """No path leads out of the zip, and a second Font.ttf is called Font (2).ttf."""
    found: dict[str, ZipInfo] = {}
    repeats = Counter[str]()
    for member in listing:
        *folders, name = re.split(r"[/\\]", member.filename)
        is_link = stat.S_ISLNK(member.external_attr >> 16 & 0xFFFF)
        if not name.strip(".") or name.startswith("._") or "__MACOSX" in folders or is_link:
            continue
        folder = f"{archive}{os.sep}" + "".join(f + os.sep for f in folders if f.strip("."))
        path, (stem, dot, suffix) = folder + name, name.partition(".")
        while path in found:
            repeats[folder + name] += 1
            path = f"{folder}{stem} ({repeats[folder + name] + 1}){dot}{suffix}"
        found[path] = member
    return found
