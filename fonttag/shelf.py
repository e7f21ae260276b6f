"""A library's database and one model, kept in step with the files: what `Library` stands on."""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable, Iterable, Set
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, TypeVar

from fonttag.catalog import Catalog
from fonttag.errors import FontError, LibraryError
from fonttag.face import Face
from fonttag.paths import AnyPath, full_path, spellings
from fonttag.scanning.discovery import is_away, is_under, stamp_of, watch_stamp
from fonttag.scanning.drives import Drives
from fonttag.scanning.lock import scan_lock
from fonttag.scanning.report import Progress, ScanReport
from fonttag.storage import files, fonts, state, watched
from fonttag.storage.database import Database, recovering
from fonttag.storage.snapshot import Snapshot
from fonttag.tagging import Tagging

if TYPE_CHECKING:
    from fonttag.scanning.scanner import Scanner

log = logging.getLogger("fonttag")

T = TypeVar("T")

_POLL_SECONDS = 0.2


class Shelf:
    def __init__(
        self,
        database: Database,
        cache: Path,
        tagging: Tagging,
        installed: Callable[[], list[str]],
        after_scan: Callable[[ScanReport], None],
    ) -> None:
        self._database, self._cache, self._tagging = database, cache, tagging
        self._installed, self._after_scan = installed, after_scan
        self._latest: tuple[str, Catalog] | None = None
        self._drives = Drives()

    @recovering
    def revision(self) -> str:
        with self._database.reading() as db:
            return self._snapshot(db).revision

    @recovering
    def is_tagged(self) -> bool:
        return self._tagged()[1]

    @recovering
    def remembered(self) -> list[str]:
        with self._database.reading() as db:
            return [place.path for place in state.places(db) if place.remembered]

    def scan(self, job: Callable[[Scanner], ScanReport], progress: Progress | None) -> ScanReport:
        """Do a scanner's job, after any other scan has ended."""
        self._database.check()
        report = self._run(job, progress, wait=True)
        self._after_scan(report)
        return report

    def read(self) -> Catalog:
        """What is stored now. This never scans, so the hooks that a scan calls may use it."""
        return self._tagged()[0]

    @recovering
    def refresh(self, progress: Progress | None) -> Catalog:
        """First tag what has arrived in the watched folders, and what this model has not seen."""
        with self._database.reading() as db:
            stamps, places = watched.stamps(db), state.places(db)
        now = self._drives.ask(watch_stamp, stamps, {place.path for place in places})
        if self.flag("restored"):
            self._catch_up(lambda scanner: scanner.scan_all(self._sources()), progress)
        elif changed := [path for path, stamp in now.items() if stamp != stamps[path]]:
            self._catch_up(partial(self._list_again, changed), progress)
        catalog, complete = self._tagged()
        if not complete:
            self._catch_up(lambda scanner: scanner.tag_again(), progress)
            catalog, complete = self._tagged()
        if not complete:
            log.warning("fonts are missing until another scan has tagged them with this model")
        return catalog

    @recovering
    def filled(self, progress: Progress | None) -> Catalog:
        if not len(catalog := self.refresh(progress)):
            catalog = self._fill(progress)
        if self.flag("unfinished"):
            log.warning("fonts may be missing: a scan is under way")
        return catalog

    def confirmed(
        self,
        job: Callable[[Catalog], T],
        shown: Callable[[T], Iterable[Face]],
        progress: Progress | None,
    ) -> T:
        """The job's answer, once the files that it shows are as the library has them.

        A file that is written over in place leaves the time of its folder as it was.
        """
        hidden = set[str]()  # what cannot be read again now, as during another scan
        while True:
            answer = job(self._tagged(hidden)[0])
            if not (stale := self._stale({str(p) for face in shown(answer) for p in face.paths})):
                return answer
            self._catch_up(partial(self._list_again, stale), progress)
            hidden |= self._stale(stale)

    @recovering
    def lacks(self, font: AnyPath) -> bool:
        """Whether this is a file that the library does not have as it is now."""
        if not (stamp := stamp_of(str(full_path(font)))):
            return False
        with self._database.reading() as db:
            return not any(files.has_faces(db, path, stamp) for path in spellings(font))

    @recovering
    def look_at(self, path: Path) -> Catalog:
        """The faces of a file, with their labels, by way of a library that is thrown away."""
        from tempfile import TemporaryDirectory

        from fonttag.scanning.scanner import Scanner

        with self._database.reading() as db:
            labelled = fonts.all_labelled(db).values()
        with TemporaryDirectory() as folder:
            database = Database(Path(folder))
            with database.writing() as db:
                fonts.adopt_distinct(db, labelled)
            raise_if_skipped(Scanner(database, self._tagging, None).scan([str(path)]))
            with database.reading() as db:
                return Snapshot(db, self._tagging, Path(folder), set()).build(keep=False)

    @recovering
    def _run(
        self, job: Callable[[Scanner], ScanReport], progress: Progress | None, wait: bool
    ) -> ScanReport:
        """A caller that will not `wait` waits neither for another scan nor for a slow drive."""
        from fonttag.scanning.scanner import Scanner

        with scan_lock(self._database, wait) as locked:
            if not locked:
                return ScanReport()
            slow = set() if wait else self._drives.slow
            report = job(Scanner(self._database, self._tagging, progress, slow))
            self._tagged()  # so that the next search finds its snapshot made
        return report

    def _catch_up(self, job: Callable[[Scanner], ScanReport], progress: Progress | None) -> None:
        try:
            report = self._run(job, progress, wait=False)
        except LibraryError as error:  # on a full disk a search still answers
            log.warning("the library is not up to date: %s", error)
            return
        if report.added or report.removed:
            self._after_scan(report)

    def _list_again(self, changed: Iterable[str], scanner: Scanner) -> ScanReport:
        return scanner.refresh(changed, self._sources() or ())

    def _sources(self) -> list[str] | None:
        return self._installed() if self.flag("installed") else None

    @recovering
    def _stale(self, paths: Iterable[str]) -> set[str]:
        with self._database.reading() as db:
            stamps = self._drives.ask(stamp_of, paths, {each.path for each in state.places(db)})
            return {p for p, stamp in stamps.items() if not files.has_faces(db, p, stamp or "")}

    def _snapshot(self, db: Connection, hidden: Set[str] = frozenset()) -> Snapshot:
        places = {place.path for place in state.places(db)}
        away = {path for path, gone in self._drives.ask(is_away, places, places).items() if gone}
        return Snapshot(db, self._tagging, self._cache, away | hidden)

    @recovering
    def _tagged(self, hidden: Set[str] = frozenset()) -> tuple[Catalog, bool]:
        """The tagged faces, and whether they are all: the model may have yet to see some."""
        with self._database.reading() as db:
            snapshot = self._snapshot(db, hidden)
            if self._latest and self._latest[0] == snapshot.revision:
                return self._latest[1], True
            if (catalog := snapshot.load()) is None:
                untagged = files.untagged_files(db, self._tagging.key)
                complete = all(is_under(path, snapshot.away) for path in untagged)
                catalog = snapshot.build(keep=complete and not hidden)
                if not complete:
                    return catalog, False
        self._latest = snapshot.revision, catalog
        return catalog, True

    def _fill(self, progress: Progress | None) -> Catalog:
        while self._is_being_scanned() and not len(self.read()):
            time.sleep(_POLL_SECONDS)
        if not len(self.refresh(progress)):
            for place in self.remembered():
                if not os.path.exists(place):  # noqa: PTH110
                    raise LibraryError(f"the library's fonts are in {place}, which is away")
            self.scan(lambda scanner: scanner.scan_all(self._installed()), progress)
        if not len(catalog := self.read()):
            raise LibraryError("the library is empty: add fonts with `fonttag scan FOLDER`")
        return catalog

    def _is_being_scanned(self) -> bool:
        with scan_lock(self._database, wait=False) as locked:
            return not locked

    def flag(self, name: state.Name) -> bool:
        with self._database.reading() as db:
            return bool(state.get(db, name))


def raise_if_skipped(report: ScanReport) -> None:
    """A zip may hold some bad fonts beside its good ones."""
    if report.skipped and not (report.added or report.unchanged):
        skipped = report.skipped[0]
        raise FontError(f"cannot use {skipped.path}: {skipped.reason}")
