"""What a library holds now, as one model has tagged it. Nothing here scans."""

from collections.abc import Iterable, Set
from pathlib import Path
from sqlite3 import Connection

from fonttag.catalog.catalog import Catalog
from fonttag.paths import AnyPath, full_path, is_under, spellings
from fonttag.scanning.discovery import is_away, stamp_of, watch_stamp
from fonttag.scanning.drives import Drives
from fonttag.scanning.tagging import TagSource
from fonttag.storage import files, state, watched
from fonttag.storage.database import Database, recovering
from fonttag.storage.snapshot import Snapshot


class Reader:
    def __init__(self, database: Database, cache: Path, source: TagSource) -> None:
        self._database, self.cache, self._source = database, cache, source
        self._drives = Drives()
        self._latest: dict[str, Catalog] = {}

    def read(self) -> Catalog:
        """The hooks that a scan calls may use this."""
        return self._tagged()[0]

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

    def flag(self, name: state.Name) -> bool:
        with self._database.reading() as db:
            return bool(state.get(db, name))

    @recovering
    def lacks(self, font: AnyPath) -> bool:
        """Whether this is a file that the library does not have as it is now."""
        if not (stamp := stamp_of(str(full_path(font)))):
            return False
        with self._database.reading() as db:
            return not any(files.has_faces(db, path, stamp) for path in spellings(font))

    def _changed(self) -> list[str]:
        """The watched paths that are not as the last scan left them."""
        with self._database.reading() as db:
            stamps, places = watched.stamps(db), state.places(db)
        now = self._drives.ask(watch_stamp, stamps, {place.path for place in places})
        return [path for path, stamp in now.items() if stamp != stamps[path]]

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
