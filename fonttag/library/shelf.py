"""Keep a library in step with the files: when to scan, and whom to tell."""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from copy import copy
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.lookup import find_rows
from fonttag.errors import LibraryError
from fonttag.faces.face import Face
from fonttag.library.reader import Reader
from fonttag.paths import AnyPath, full_path
from fonttag.scanning.lock import scan_lock
from fonttag.scanning.report import Progress, ScanReport
from fonttag.scanning.tagging import TagSource
from fonttag.storage.database import Database, recovering

if TYPE_CHECKING:
    from fonttag.scanning.scanner import Scanner

log = logging.getLogger("fonttag")

T = TypeVar("T")

_POLL_SECONDS = 0.2


class Shelf(Reader):
    def __init__(
        self,
        database: Database,
        cache: Path,
        source: TagSource,
        installed: Callable[[], list[str]],
        notify: Callable[..., None],
        is_followed: Callable[[], bool],
        progress: Progress | None,
    ) -> None:
        """`notify` calls a hook. `is_followed` is false if the usual hosts would not hear of it."""
        super().__init__(database, cache, source)
        self._installed, self._notify, self._is_followed = installed, notify, is_followed
        self.progress, self._untold = progress, cache / "untold"

    def showing(self, progress: Progress | None) -> Shelf:
        """This shelf, with another progress callback if one is given."""
        view = copy(self)
        view.progress = progress or self.progress
        return view

    def scan(self, job: Callable[[Scanner], ScanReport]) -> ScanReport:
        """Do a scanner's job, after any other scan has ended."""
        self._database.check()
        report = self._run(job, wait=True)
        self._tell(report)
        return report

    @recovering
    def refresh(self) -> Catalog:
        """First tag what has arrived in the watched folders, and what this model has not seen."""
        self._notify("fonttag_refreshing")
        if self.flag("restored"):
            self._catch_up(lambda scanner: scanner.scan_all(self._sources()))
        elif changed := self._changed():
            self._catch_up(partial(self._list_again, changed))
        catalog, complete = self._tagged()
        if not complete:
            self._catch_up(lambda scanner: scanner.tag_again())
            catalog, complete = self._tagged()
        if not complete:
            log.warning("fonts are missing until another scan has tagged them with this model")
        elif self._is_followed() and os.access(self._untold, os.W_OK):
            self._tell(ScanReport())
        return catalog

    @recovering
    def filled(self) -> Catalog:
        if not len(catalog := self.refresh()):
            catalog = self._fill()
        if self.flag("unfinished"):
            log.warning("fonts may be missing: a scan is under way")
        return catalog

    def confirmed(self, job: Callable[[Catalog], T], shown: Callable[[T], Iterable[Face]]) -> T:
        """The job's answer, once the files that it shows are as the library has them."""
        return self._confirmed(job, lambda it: {str(p) for face in shown(it) for p in face.paths})

    def checked(self, rows: Callable[[Catalog], Iterable[int]]) -> Catalog:
        """The catalog, once the files of these rows are as it has them."""
        return self._confirmed(lambda now: now, lambda now: now.paths_of(rows(now)))

    def locate(self, font: AnyPath) -> tuple[Catalog, list[int]]:
        """The rows of a FONT. A file outside the library is read into a catalog of its own."""
        if self.lacks(font):
            from fonttag.library.outside import look_at

            catalog = look_at(full_path(font), self._database, self._source)
            return catalog, list(range(len(catalog)))
        if not len(self.read()) and os.sep not in os.fspath(font):
            raise LibraryError("the library is empty: add fonts with `fonttag scan`")
        catalog = self.checked(partial(find_rows, font=font))
        return catalog, find_rows(catalog, font)

    def _confirmed(self, job: Callable[[Catalog], T], paths: Callable[[T], Set[str]]) -> T:
        """A file that is written over in place leaves the time of its folder as it was."""
        hidden = set[str]()  # what cannot be read again now, as during another scan
        while stale := self._stale(paths(answer := job(self._tagged(hidden)[0]))):
            self._catch_up(partial(self._list_again, stale))
            hidden |= self._stale(stale)
        return answer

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
        if report.lost:
            log.warning("%s", report.lost_warning())
        if report.added or report.removed:
            self._tell(report)

    def _tell(self, report: ScanReport) -> None:
        """What a dry run or another model has found is told again by the next usual job."""
        with suppress(OSError):
            (self._untold.unlink if self._is_followed() else self._untold.touch)()
        self._notify("fonttag_scan_finished", report=report)

    def _list_again(self, changed: Iterable[str], scanner: Scanner) -> ScanReport:
        return scanner.refresh(changed, self._sources() or ())

    def _sources(self) -> list[str] | None:
        return self._installed() if self.flag("installed") else None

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
