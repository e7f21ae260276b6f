"""File managers: the extended attribute in which Dolphin or Finder keeps a file's tags."""

import errno
import os
import plistlib
import sys
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse
from pathlib import Path

from fonttag import FonttagError
from fonttag.hosts import Change, Marks, Survey
from fonttag_fontmanager.files import names_in
from fonttag_fontmanager.listing import ListingHost, Part, Request, Seen
from fonttag_fontmanager.marks import by_font, gather
from fonttag_fontmanager.tagging import Source

if sys.platform == "darwin":
    import xattr as system
else:
    system = os

NO_ATTRIBUTE = getattr(errno, "ENOATTR", errno.ENODATA)
SYSTEM_FOLDERS = ("/usr/", "/System/", "/Library/")


@dataclass(frozen=True)
class Attribute:
    name: str
    decode: Callable[[bytes], list[str]]
    encode: Callable[[list[str]], bytes]

    def read(self, path: str) -> list[str]:
        try:
            return self.decode(system.getxattr(path, self.name))
        except OSError as error:
            if error.errno != NO_ATTRIBUTE:
                raise
            return []

    def write(self, path: str, entries: list[str]) -> None:
        if entries:
            system.setxattr(path, self.name, self.encode(entries))
        elif self.read(path):
            system.removexattr(path, self.name)


def _split(value: bytes) -> list[str]:
    return value.decode().split(",") if value else []


def _join(tags: list[str]) -> bytes:
    return ",".join(tags).encode()


def _unpack(value: bytes) -> list[str]:
    return names_in(plistlib.loads(value, fmt=plistlib.FMT_BINARY))


DOLPHIN = Attribute("user.xdg.tags", _split, _join)
FINDER = Attribute(
    "com.apple.metadata:_kMDItemUserTags", _unpack, partial(plistlib.dumps, fmt=plistlib.FMT_BINARY)
)
# Tags move with a file, so the note of which ones are fonttag's has to move with it too.
OURS = Attribute("user.fonttag.tags", _split, _join)


class FileTags(ListingHost):
    name = "xattr"
    unit = "file", "files"
    by_font = True
    only_when_named = True
    attribute = FINDER if sys.platform == "darwin" else DOLPHIN
    whereabouts = f"the attribute {attribute.name}"

    def places(self) -> list[Path]:
        return [Path("/")] if hasattr(system, "getxattr") else []

    def seen(self, place: Path, source: Source) -> Seen:
        return enumerate(source.fonts.real_path(font.path) for font in source.fonts.fonts)

    def stripped(self, recorded: Marks) -> Set[str]:
        """A file that takes another's place does not inherit its attributes."""
        return set(filterfalse(_has_note, set().union(*recorded.values())))

    def read(self, place: Path, request: Request) -> Survey:
        held, ours = {}, {}
        files = request.part.fonts or {*request.listed}.union(*(request.recorded or {}).values())
        for path in sorted(files):
            # Skipped: a file that is gone, a drive without attributes, tags that make no sense.
            with suppress(OSError, ValueError, TypeError):
                if _is_users(path):
                    held[path], ours[path] = self.attribute.read(path), OURS.read(path)
        wanted = Part(fonts=held.keys()).of(request.wanted)
        return Survey(_marks(held), wanted, self._write, _marks(ours))

    def _write(self, change: Change) -> None:
        added, removed = by_font(change.added), by_font(change.removed)
        refused = []
        for path in sorted({*added, *removed}):
            try:
                self._retag(path, added.get(path, []), removed.get(path, []))
            except OSError as error:
                refused.append(f"{path}: {error.strerror}")
        if refused:
            raise FonttagError(f"{len(refused)} files took no tags, the first being {refused[0]}")

    def _retag(self, path: str, added: list[str], removed: list[str]) -> None:
        changed = {*added, *removed}  # under another hard link, the file may have them already
        kept = [entry for entry in self.attribute.read(path) if _tag(entry) not in changed]
        ours = sorted({*OURS.read(path), *added} - {*removed})  # other libraries' stay noted
        # At every moment the note covers all of fonttag's tags, so an interruption strands none.
        OURS.write(path, ours + removed)
        self.attribute.write(path, kept + added)
        if removed:
            OURS.write(path, ours)


def _has_note(path: str) -> bool:
    with suppress(OSError):
        return bool(system.getxattr(path, OURS.name))
    return False


def _is_users(path: str) -> bool:
    return (
        not path.startswith(SYSTEM_FOLDERS)
        and os.stat(path).st_uid == os.getuid()  # noqa: PTH116
        and os.access(path, os.W_OK)
    )


def _tag(entry: str) -> str:
    """Finder puts a tag's colour on a second line."""
    return entry.partition("\n")[0]


def _marks(entries: dict[str, list[str]]) -> Marks:
    return gather((_tag(entry), path) for path in entries for entry in entries[path])
