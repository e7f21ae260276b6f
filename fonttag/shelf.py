"""A library's database and one model, kept in step with the files: what `Library` stands on."""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from fonttag.catalog import Catalog
from fonttag.errors import FontError, LibraryError
from fonttag.paths import AnyPath, full_path, spellings
from fonttag.scanning.discovery import is_under, stamp_of
from fonttag.scanning.lock import scan_lock
from fonttag.scanning.report import Progress, ScanReport
from fonttag.storage import files, fonts, state
from fonttag.storage.database import Database, recovering
from fonttag.storage.snapshot import Snapshot
from fonttag.tagging import Tagging

if TYPE_CHECKING:
    from fonttag.scanning.scanner import Scanner

log = logging.getLogger("fonttag")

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

    @recovering
    def revision(self) -> str:
        with self._database.reading() as db:
            return Snapshot(db, self._tagging, self._cache).revision

    @recovering
    def remembered(self) -> list[str]:
        with self._database.reading() as db:
            return [place.path for place in state.places(db) if place.remembered]

    @recovering
    def run(
        self, job: Callable[[Scanner], ScanReport], progress: Progress | None, wait: bool = True
    ) -> ScanReport:
        """Do a scanner's job; or nothing, if another scan runs and the caller will not `wait`."""
        from fonttag.scanning.scanner import Scanner

        with scan_lock(self._database, wait) as locked:
            if not locked:
                return ScanReport()
            report = job(Scanner(self._database, self._tagging, progress))
            self._tagged()  # so that the next search finds its snapshot made
        self._after_scan(report)
        return report

    @recovering
    def catalog(self, progress: Progress | None, update: bool = True) -> Catalog:
        if update and self.flag("restored"):
            installed = self._installed() if self.flag("installed") else None
            self.run(lambda scanner: scanner.scan_all(installed), progress, wait=False)
        catalog, complete = self._tagged()
        if complete or not update:
            return catalog
        self.run(lambda scanner: scanner.tag_again(), progress, wait=False)
        catalog, complete = self._tagged()
        if not complete:
            log.warning("fonts are missing until another scan has tagged them with this model")
        return catalog

    @recovering
    def filled_catalog(self, progress: Progress | None) -> Catalog:
        if not len(catalog := self.catalog(progress)):
            catalog = self._fill(progress)
        if self.flag("unfinished"):
            log.warning(
                "fonts may be missing: a scan is under way, or was interrupted (run `fonttag scan`)"
            )
        return catalog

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
                return Snapshot(db, self._tagging, Path(folder)).build(keep=False)

    def _tagged(self) -> tuple[Catalog, bool]:
        """The tagged faces, and whether they are all: the model may have yet to see some."""
        with self._database.reading() as db:
            snapshot = Snapshot(db, self._tagging, self._cache)
            if self._latest and self._latest[0] == snapshot.revision:
                return self._latest[1], True
            if (catalog := snapshot.load()) is None:
                untagged = files.untagged_files(db, self._tagging.key)
                complete = all(is_under(path, snapshot.away) for path in untagged)
                catalog = snapshot.build(keep=complete)
                if not complete:
                    return catalog, False
        self._latest = snapshot.revision, catalog
        return catalog, True

    def _fill(self, progress: Progress | None) -> Catalog:
        while self._is_being_scanned() and not len(self._tagged()[0]):
            time.sleep(_POLL_SECONDS)
        if not len(self.catalog(progress)):
            for place in self.remembered():
                if not os.path.exists(place):  # noqa: PTH110
                    raise LibraryError(f"the library's fonts are in {place}, which is away")
            self.run(lambda scanner: scanner.scan_all(self._installed()), progress)
        if not len(catalog := self.catalog(progress)):
            raise LibraryError("the library is empty: add fonts with `fonttag scan FOLDER`")
        return catalog

    def _is_being_scanned(self) -> bool:
        with scan_lock(self._database, wait=False) as locked:
            return not locked

    def flag(self, name: state.Name) -> bool:
        with self._database.reading() as db:
            return bool(state.get(db, name))


def raise_if_skipped(report: ScanReport) -> None:
    for skipped in report.skipped:
        raise FontError(f"cannot use {skipped.path}: {skipped.reason}")
