"""Compare the files on disk with those that the library knows. Nothing is stored here."""

from collections.abc import Collection, Container, Iterable, Mapping
from pathlib import Path

from fonttag.fonts.archives import archive_of
from fonttag.paths import is_under
from fonttag.scanning.discovery import UNSETTLED, Stamp, discover, settled_stamp, stamp_of
from fonttag.scanning.report import Skipped
from fonttag.scanning.zips import look_inside
from fonttag.storage.files import KnownFile

IN_THE_CLOUD = "it is only in the cloud: keep it on this device to have it tagged"


class Changes:
    def __init__(
        self,
        roots: Collection[str],
        known: Mapping[str, KnownFile],
        expected: Collection[str],
        skip: Container[str],
    ) -> None:
        """The `expected` files have gone unless they are found. `skip` is as for `discover`."""
        self.found = found = discover(roots, known, skip)
        expected = [path for path in expected if not is_under(path, found.unreadable)]
        for path in expected:
            # The walk takes one way into each folder, and an earlier scan may have taken another.
            unseen = path not in found.files and is_under(path, roots) and not archive_of(path)
            if unseen and (stamp := stamp_of(path)):
                found.files[path] = stamp
        contents = look_inside(found.files, known, roots)
        self.zips = contents.zips
        self.gone = [p for p in expected if p not in contents.fonts and p not in contents.zips]
        self.skipped = [
            *(Skipped(Path(path), reason) for path, reason in found.unreadable.items()),
            *(Skipped(Path(path), IN_THE_CLOUD) for path in found.placeholders),
            *contents.skipped,
        ]
        self.to_tag: dict[str, Stamp] = {}
        self.unchanged_faces = 0
        for path, stamp in contents.fonts.items():
            file = known.get(path)
            if not file or file.stamp != stamp or file.untagged:
                self.to_tag[path] = stamp
            elif file.reason:
                self.skipped.append(Skipped(Path(path), file.reason))
            else:
                self.unchanged_faces += file.faces

    def to_watch(self, skipped: Iterable[Skipped]) -> dict[str, Stamp]:
        """The folders, and the files that were skipped: they may have been half written."""
        stamps = dict(self.found.watched)
        for path in map(file_on_disk, skipped):
            if stamp := self.found.files.get(path):
                stamps[path] = settled_stamp(path) if stamp_of(path) == stamp else UNSETTLED
        return stamps


def file_on_disk(skipped: Skipped) -> str:
    return str(archive_of(skipped.path) or skipped.path)
