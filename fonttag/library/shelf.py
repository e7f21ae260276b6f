"""A library's database and one model, kept in step with the files: what `Library` stands on."""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable, Iterable, Set
from copy import copy
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, TypeVar

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.lookup import find_rows
from fonttag.errors import FontError, LibraryError
from fonttag.faces.face import Face
from fonttag.paths import AnyPath, full_path, is_under, spellings
from fonttag.scanning.discovery import is_away, stamp_of, watch_stamp
from fonttag.scanning.drives import Drives
from fonttag.scanning.lock import scan_lock
from fonttag.scanning.report import Progress, ScanReport
from fonttag.scanning.tagging import TagSource
from fonttag.storage import files, fonts, state, watched
from fonttag.storage.database import Database, recovering
from fonttag.storage.snapshot import Snapshot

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
        source: TagSource,
        installed: Callable[[], list[str]],
        after_scan: Callable[[ScanReport], None],
        refreshing: Callable[[], None],
        progress: Progress | None,
    ) -> None:
        self._database, self.cache, self._source = database, cache, source
        self._installed, self._after_scan, self._refreshing = installed, after_scan, refreshing
        self.progress, self._drives = progress, Drives()
        self._latest: dict[str, Catalog] = {}

    def showing(self, progress: Progress | None) -> Shelf:
        """This shelf, with another progress callback if one is given."""
        view = copy(self)
        view.progress = progress or self.progress
        return view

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

    def scan(self, job: Callable[[Scanner], ScanReport]) -> ScanReport:
        """Do a scanner's job, after any other scan has ended."""
        self._database.check()
        report = self._run(job, wait=True)
        self._after_scan(report)
        return report

    def read(self) -> Catalog:
        """What is stored now. This never scans, so the hooks that a scan calls may use it."""
        return self._tagged()[0]

    @recovering
    def refresh(self) -> Catalog:
        """First tag what has arrived in the watched folders, and what this model has not seen."""
        self._refreshing()
        with self._database.reading() as db:
            stamps, places = watched.stamps(db), state.places(db)
        now = self._drives.ask(watch_stamp, stamps, {place.path for place in places})
        if self.flag("restored"):
            self._catch_up(lambda scanner: scanner.scan_all(self._sources()))
        elif changed := [path for path, stamp in now.items() if stamp != stamps[path]]:
            self._catch_up(partial(self._list_again, changed))
        catalog, complete = self._tagged()
        if not complete:
            self._catch_up(lambda scanner: scanner.tag_again())
            catalog, complete = self._tagged()
        if not complete:
            log.warning("fonts are missing until another scan has tagged them with this model")
        return catalog

    @recovering
    def filled(self) -> Catalog:
        if not len(catalog := self.refresh()):
            catalog = self._fill()
        if self.flag("unfinished"):
            log.warning("fonts may be missing: a scan is under way")
        return catalog

    def confirmed(
        self,
        job: Callable[[Catalog], T],
        shown: Callable[[T], Iterable[Face]],
    ) -> T:
        """The job's answer, once the files that it shows are as the library has them.

        A file that is written over in place leaves the time of its folder as it was.
        """
        hidden = set[str]()  # what cannot be read again now, as during another scan
        while True:
            answer = job(self._tagged(hidden)[0])
            if not (stale := self._stale({str(p) for face in shown(answer) for p in face.paths})):
                return answer
            self._catch_up(partial(self._list_again, stale))
            hidden |= self._stale(stale)

    def locate(self, font: AnyPath) -> tuple[Catalog, list[int]]:
        """The rows of a FONT. A file outside the library is read into a catalog of its own."""
        if self.lacks(font):
            catalog = self._look_at(full_path(font))
            return catalog, list(range(len(catalog)))
        if not len(self.read()) and os.sep not in os.fspath(font):
            raise LibraryError("the library is empty: add fonts with `fonttag scan`")
        return self.confirmed(
            lambda now: (now, find_rows(now, font)), lambda at: at[0].faces(at[1])
        )

    @recovering
    def lacks(self, font: AnyPath) -> bool:
        """Whether this is a file that the library does not have as it is now."""
        if not (stamp := stamp_of(str(full_path(font)))):
            return False
        with self._database.reading() as db:
            return not any(files.has_faces(db, path, stamp) for path in spellings(font))

    @recovering
    def _look_at(self, path: Path) -> Catalog:
        """The faces of a file, with their labels, by way of a library that is thrown away."""
        from tempfile import TemporaryDirectory

        from fonttag.scanning.scanner import Scanner

        with self._database.reading() as db:
            labelled = fonts.all_labelled(db).values()
        with TemporaryDirectory() as folder:
            database = Database(Path(folder))
            with database.writing() as db:
                fonts.adopt_distinct(db, labelled)
            raise_if_skipped(Scanner(database, self._source, None).scan([str(path)]))
            with database.reading() as db:
                return Snapshot(db, self._source, Path(folder), set()).build(keep=False)

    @recovering
    def _run(self, job: Callable[[Scanner], ScanReport], wait: bool) -> ScanReport:
        """A caller that will not `wait` waits neither for another scan nor for a slow drive."""
        from fonttag.scanning.scanner import Scanner

        with scan_lock(self._database, wait) as locked:
            if not locked:
                return ScanReport()
            slow = set() if wait else self._drives.slow
            report = job(Scanner(self._database, self._source, self.progress, slow))
            self._tagged()  # so that the next search finds its snapshot made
        return report

    def _catch_up(self, job: Callable[[Scanner], ScanReport]) -> None:
        try:
            report = self._run(job, wait=False)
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
        return Snapshot(db, self._source, self.cache, away | hidden)

    @recovering
    def _tagged(self, hidden: Set[str] = frozenset()) -> tuple[Catalog, bool]:
        """The tagged faces, and whether they are all: the model may have yet to see some."""
        with self._database.reading() as db:
            snapshot = self._snapshot(db, hidden)
            if (catalog := self._latest.get(snapshot.revision)) is not None:
                return catalog, True
            if (catalog := snapshot.load()) is None:
                untagged = files.untagged_files(db, self._source.key)
                complete = all(is_under(path, snapshot.away) for path in untagged)
                catalog = snapshot.build(keep=complete and not hidden)
                if not complete:
                    return catalog, False
        self._latest.clear()
        self._latest[snapshot.revision] = catalog
        return catalog, True

    def _fill(self) -> Catalog:
        while self._is_being_scanned() and not len(self.read()):
            time.sleep(_POLL_SECONDS)
        if not len(self.refresh()):
            for place in self.remembered():
                if not os.path.exists(place):  # noqa: PTH110
                    raise LibraryError(f"the library's fonts are in {place}, which is away")
            self.scan(lambda scanner: scanner.scan_all(self._installed()))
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
