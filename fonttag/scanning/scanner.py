"""Bring the library up to date with the files on disk."""

import logging
import os
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Set
from functools import cached_property
from itertools import chain
from pathlib import Path

from fonttag.errors import UsageError
from fonttag.paths import is_under, nearest_of
from fonttag.scanning.changes import IN_THE_CLOUD, Changes, file_on_disk
from fonttag.scanning.discovery import UNSETTLED, Found, Stamp, discover, is_away, stamp_of
from fonttag.scanning.places import is_deleted, may_hold_fonts
from fonttag.scanning.report import Progress, ScanReport, Skipped
from fonttag.scanning.tagging import TagSource
from fonttag.storage import files, state, watched, zips
from fonttag.storage.database import Database
from fonttag.storage.files import KnownFile
from fonttag.storage.succession import Succession

log = logging.getLogger("fonttag")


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
            and (place.mount or not is_deleted(place.path, self._known))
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
            if may_hold_fonts(path):
                present.add(path)
            elif os.path.exists(path):  # noqa: PTH110
                is_placeholder = os.path.isfile(path) and not stamp_of(path)  # noqa: PTH113
                reason = IN_THE_CLOUD if is_placeholder else "it is not a font"
                self._report.skipped.append(Skipped(Path(path), reason))
                continue
            else:
                self._check_known(path, "does not exist")
            roots.add(path)
        with self._database.writing(back_up=True) as db:
            state.add_places(db, present, "remembered")
            watched.store(db, dict.fromkeys(present, UNSETTLED))
        self._scan(roots, lambda path: is_under(path, roots))
        self._drop_deleted_places(roots)
        return self._report

    def scan_all(self, installed: Collection[str] | None) -> ScanReport:
        """Scan all that is remembered, and the installed fonts if they are given."""
        if installed is not None:
            with self._database.writing(back_up=True) as db:
                state.renew(db, "installed")
        roots = {place.path for place in self._places if place.remembered} | set(installed or ())
        self._scan(roots, lambda _path: True)
        self._drop_deleted_places(roots)
        with self._database.writing() as db:
            state.clear(db, "restored")
        return self._report

    def refresh(self, changed: Iterable[str], installed: Collection[str]) -> ScanReport:
        """List again only the folders that hold these paths, and the new ones below them."""
        # A link that was broken is left to its folder's listing, which knows what to follow.
        listed = {
            path
            for path, stamp in self._watched.items()
            if stamp or os.path.dirname(path) not in self._watched  # noqa: PTH120
        }
        roots = {nearest_of(path, listed) or path for path in changed}
        roots |= set(installed) - listed
        holders = roots | listed

        def is_in_scope(path: str) -> bool:
            return nearest_of(path, holders) in roots

        if found := self._without_fonts(roots, listed):
            self._watch(found.watched, is_in_scope)
            return self._finish([])
        self._scan(roots, is_in_scope, listed)
        for skipped in self._report.skipped:
            path = file_on_disk(skipped)
            if path not in listed or (path in roots and skipped.path.is_dir()):
                log.warning("skipped %s: %s", skipped.path, skipped.reason)
        return self._report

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

    def _drop_deleted_places(self, roots: Container[str]) -> None:
        """A search drops none: it may run between the deleting of a file and its new version."""
        here = (p.path for p in self._places if is_under(p.path, roots) and self._is_quick(p.path))
        if deleted := [p for p in here if p not in self._away and not may_hold_fonts(p)]:
            with self._database.writing(back_up=True) as db:
                state.drop_places(db, deleted)

    def _without_fonts(self, roots: set[str], skip: Container[str]) -> Found | None:
        """Folders that had no fonts and have none, such as those of settings, need no scan."""
        with self._database.reading() as db:
            if any(not self._is_quick(root) or files.any_under(db, root) for root in roots):
                return None
        found = discover(roots, (), skip)
        return found if found == Found(watched=found.watched) else None

    def _is_quick(self, path: str) -> bool:
        return not (self._slow and is_under(path, self._slow))

    def _scan(
        self, roots: set[str], is_in_scope: Callable[[str], bool], skip: Container[str] = ()
    ) -> None:
        roots = set(filter(self._is_quick, roots))
        in_scope = [path for path in self._known if is_in_scope(path) and self._is_quick(path)]
        changes = Changes(roots, self._known, in_scope, skip)
        report = self._report
        report.away = sorted(Path(place) for place in self._away if is_under(place, roots))
        report.skipped += changes.skipped
        report.unchanged = changes.unchanged_faces
        with self._database.writing() as db:
            state.add_places(db, changes.found.mounts, "mount")
            if changes.to_tag:
                state.renew(db, "unfinished")
                # Until the work is done.
                watched.store(db, dict.fromkeys(changes.found.watched, UNSETTLED))
        self._tag(changes.to_tag)
        self._finish(changes.gone + (self._moved_from(set(in_scope)) if changes.to_tag else []))
        report.skipped.sort(key=lambda skipped: skipped.path)
        with self._database.writing() as db:
            zips.store(db, changes.zips)  # last, so that an interrupted scan opens them again
        self._watch(changes.to_watch(report.skipped), is_in_scope)

    def _watch(self, stamps: Mapping[str, Stamp], is_in_scope: Callable[[str], bool]) -> None:
        """What has gone needs no watching in a watched folder, unless a link to it is left."""
        folders = stamps.keys() | self._watched.keys()
        kept = {
            path: stamp
            for path, stamp in stamps.items()
            if stamp or os.path.dirname(path) not in folders or os.path.islink(path)  # noqa: PTH114, PTH120
        }
        with self._database.writing() as db:
            watched.store(db, kept, filter(self._is_quick, filter(is_in_scope, self._watched)))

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
        with self._database.writing(back_up=True) as db:
            zips.mark_incomplete(db, gone)
            files.remove(db, gone)
            state.drop_places(db, (p.path for p in self._places if is_under(p.path, forgotten)))
            if gone or self._report.added:
                self._report.lost = [] if forgotten else self._succession.settle(db)
                files.drop_unused(db)
            state.clear(db, "unfinished")
        return self._report
