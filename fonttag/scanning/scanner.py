"""Bring the library up to date with the files on disk."""

import logging
import os
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Set
from functools import cached_property
from itertools import chain
from pathlib import Path

from fonttag.errors import UsageError
from fonttag.fonts.archives import archive_of, zips_above
from fonttag.fonts.formats import is_font_file
from fonttag.paths import is_under, nearest_of
from fonttag.scanning.discovery import (
    UNSETTLED,
    Found,
    Stamp,
    discover,
    is_away,
    settled_stamp,
    stamp_of,
)
from fonttag.scanning.report import Progress, ScanReport, Skipped
from fonttag.scanning.tagging import TagSource
from fonttag.scanning.zips import is_in_zip, look_inside
from fonttag.storage import files, state, watched, zips
from fonttag.storage.database import Database
from fonttag.storage.files import KnownFile
from fonttag.storage.succession import Succession

log = logging.getLogger("fonttag")

_IN_THE_CLOUD = "it is only in the cloud: keep it on this device to have it tagged"


class Scanner:
    """One job, to be done under the scan lock. Its work is stored as it goes."""

    def __init__(
        self,
        database: Database,
        source: TagSource,
        progress: Progress | None,
        slow: Set[str] = frozenset(),
    ) -> None:
        """What lies in the `slow` places is left as it is."""
        self._database, self._source, self._progress = database, source, progress
        with database.reading() as db:
            self._places = state.places(db)
            self._succession = Succession(db)
            self._watched = watched.stamps(db)
        self._report, self._slow = ScanReport(), slow
        # A folder that is merely empty has lost its fonts, unless a drive belongs there.
        self._away = {
            place.path
            for place in self._places
            if not is_under(place.path, slow)
            and is_away(place.path)
            and (place.mount or not _is_deleted(place.path, self._known))
        }

    @cached_property
    def _known(self) -> dict[str, KnownFile]:
        """As the job found them: each job asks before it stores a file."""
        with self._database.reading() as db:
            return files.known_files(db, self._source.key)

    def scan(self, paths: Collection[str]) -> ScanReport:
        """Scan these paths and remember them."""
        roots, present = set(), set()
        for path in paths:
            if _may_hold_fonts(path):
                present.add(path)
            elif os.path.exists(path):  # noqa: PTH110
                is_placeholder = os.path.isfile(path) and not stamp_of(path)  # noqa: PTH113
                reason = _IN_THE_CLOUD if is_placeholder else "it is not a font"
                self._report.skipped.append(Skipped(Path(path), reason))
                continue
            else:
                self._check_known(path, "does not exist")
            roots.add(path)
        with self._database.writing(back_up=True) as db:
            state.add_places(db, present, "remembered")
            watched.store(db, dict.fromkeys(present, UNSETTLED))
        return self._scan(roots, lambda path: is_under(path, roots))

    def scan_all(self, installed: Collection[str] | None) -> ScanReport:
        """Scan all that is remembered, and the installed fonts if they are given."""
        if installed is not None:
            with self._database.writing(back_up=True) as db:
                state.renew(db, "installed")
        roots = {place.path for place in self._places if place.remembered} | set(installed or ())
        report = self._scan(roots, lambda _path: True)
        with self._database.writing() as db:
            state.clear(db, "restored")
        return report

    def refresh(self, changed: Iterable[str], installed: Collection[str]) -> ScanReport:
        """List again only the folders that hold these paths, and the new ones below them."""
        roots = {nearest_of(path, self._watched) or path for path in changed}
        roots |= set(installed) - self._watched.keys()
        holders = roots | self._watched.keys()

        def is_in_scope(path: str) -> bool:
            return nearest_of(path, holders) in roots

        if found := self._without_fonts(roots):
            self._watch(found.watched, is_in_scope)
            return self._finish([])
        report = self._scan(roots, is_in_scope, self._watched)
        for skipped in report.skipped:
            if _file_on_disk(skipped) not in self._watched:
                log.warning("skipped %s: %s", skipped.path, skipped.reason)
        if report.lost:
            log.warning("%s", report.lost_warning())
        return report

    def tag_again(self) -> ScanReport:
        """Tag the files that the model at hand has not seen, and look for no others."""
        untagged = [p for p, known in self._known.items() if known.untagged and self._is_quick(p)]
        stamps = {path: stamp for path in untagged if (stamp := stamp_of(path))}
        self._tag(stamps)
        return self._finish([path for path in untagged if path not in stamps])

    def forget(self, paths: Collection[str]) -> ScanReport:
        remembered = {place.path for place in self._places if place.remembered}
        for path in paths:
            self._check_known(path, "is not in the library")
        roots = set(paths)
        self._away = {place for place in self._away if not is_under(place, roots)}
        self._finish([path for path in self._known if is_under(path, roots)], forgotten=roots)
        self._watch({}, lambda path: is_under(path, roots))
        for path in roots:
            if is_under(path, remembered - roots):
                log.warning("%s is inside a remembered folder, so a scan will find it again", path)
        return self._report

    def _check_known(self, path: str, complaint: str) -> None:
        stored = chain((place.path for place in self._places), self._known)
        if path not in self._known and not any(is_under(each, {path}) for each in stored):
            raise UsageError(f"{path} {complaint}")

    def _without_fonts(self, roots: set[str]) -> Found | None:
        """Folders that had no fonts and have none, such as those of settings, need no scan."""
        with self._database.reading() as db:
            if any(not self._is_quick(root) or files.any_under(db, root) for root in roots):
                return None
        found = discover(roots, (), self._watched)
        return found if found == Found(watched=found.watched) else None

    def _is_quick(self, path: str) -> bool:
        return not (self._slow and is_under(path, self._slow))

    def _scan(
        self, roots: set[str], is_in_scope: Callable[[str], bool], skip: Container[str] = ()
    ) -> ScanReport:
        roots = set(filter(self._is_quick, roots))
        in_scope = [path for path in self._known if is_in_scope(path) and self._is_quick(path)]
        found = discover(roots, self._known, skip)
        self._report.away = sorted(Path(place) for place in self._away if is_under(place, roots))
        self._report.skipped += [Skipped(Path(p), why) for p, why in found.unreadable.items()]
        self._report.skipped += [Skipped(Path(path), _IN_THE_CLOUD) for path in found.placeholders]
        for path in in_scope:
            if path in found.files or is_under(path, found.unreadable):
                continue
            # The walk takes one way into each folder, and an earlier scan may have taken another.
            if is_under(path, roots) and not archive_of(path) and (stamp := stamp_of(path)):
                found.files[path] = stamp
        contents = look_inside(found.files, self._known, roots)
        self._report.skipped += contents.skipped
        there = contents.fonts.keys() | contents.zips.keys()
        gone = [p for p in in_scope if p not in there and not is_under(p, found.unreadable)]

        changed = {}
        for path, stamp in contents.fonts.items():
            known = self._known.get(path)
            if not known or known.stamp != stamp or known.untagged:
                changed[path] = stamp
            elif known.reason:
                self._report.skipped.append(Skipped(Path(path), known.reason))
            else:
                self._report.unchanged += known.faces
        with self._database.writing() as db:
            state.add_places(db, found.mounts, "mount")
            if changed:
                state.renew(db, "unfinished")
                watched.store(db, dict.fromkeys(found.watched, UNSETTLED))  # until the work is done
        self._tag(changed)
        if changed:
            gone += self._moved_from(set(in_scope))
        self._report.skipped.sort(key=lambda skipped: skipped.path)
        self._finish(gone)
        with self._database.writing() as db:
            zips.store(db, contents.zips)  # last, so that an interrupted scan opens them again
        for path in map(_file_on_disk, self._report.skipped):
            if stamp := found.files.get(path):  # it may have been half written
                found.watched[path] = settled_stamp(path) if stamp_of(path) == stamp else UNSETTLED
        self._watch(found.watched, lambda path: is_in_scope(path) and self._is_quick(path))
        return self._report

    def _watch(self, stamps: Mapping[str, Stamp], is_in_scope: Callable[[str], bool]) -> None:
        """What has gone needs no watching where the folder above it is watched."""
        above = stamps.keys() | self._watched.keys()
        kept = {p: stamp for p, stamp in stamps.items() if stamp or os.path.dirname(p) not in above}  # noqa: PTH120
        with self._database.writing() as db:
            watched.store(db, kept, filter(is_in_scope, self._watched))

    def _tag(self, stamps: Mapping[str, Stamp]) -> None:
        if not stamps:
            return
        from fonttag.scanning.storing import tag_and_store

        progress = self._progress or (lambda _done, _total: None)
        for scanned in tag_and_store(self._database, self._source, stamps, progress):
            self._report.added += len(scanned.faces)
            if known := self._known.get(str(scanned.path)):
                self._report.removed += max(known.faces - len(scanned.faces), 0)
            if scanned.reason:
                self._report.skipped.append(Skipped(scanned.path, scanned.reason))

    def _moved_from(self, seen: set[str]) -> list[str]:
        """The old paths, outside this scan, of fonts that it has found in a new place."""
        with self._database.reading() as db:
            paths = files.duplicated_files(db)
        outside = (p for p in paths if p in self._known and p not in seen and self._is_quick(p))
        return [path for path in outside if not stamp_of(path)]

    def _finish(self, gone: list[str], forgotten: Collection[str] = ()) -> ScanReport:
        gone = [path for path in gone if not is_under(path, self._away)]
        self._report.removed += sum(self._known[path].faces for path in gone)
        dropped = {*gone, *forgotten}
        with self._database.writing(back_up=True) as db:
            zips.mark_incomplete(db, gone)
            files.remove(db, gone)
            state.drop_places(db, (p.path for p in self._places if is_under(p.path, dropped)))
            if gone or self._report.added:
                self._report.lost = [] if forgotten else self._succession.settle(db)
                files.drop_unused(db)
            state.clear(db, "unfinished")
        return self._report


def _file_on_disk(skipped: Skipped) -> str:
    return str(archive_of(skipped.path) or skipped.path)


def _may_hold_fonts(path: str) -> bool:
    if archive_of(path):
        return is_in_zip(path)
    return os.path.isdir(path) or bool(stamp_of(path) and is_font_file(path))  # noqa: PTH112


def _is_deleted(place: str, known: Mapping[str, KnownFile]) -> bool:
    """Whether a folder has been emptied, or a file taken from a folder that is still there."""
    file = next(iter(zips_above(place)), place if place in known else None)
    return os.path.exists(os.path.dirname(file) if file else place)  # noqa: PTH110, PTH120
