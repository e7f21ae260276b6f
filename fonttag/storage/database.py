"""Open the library's SQLite file: transactions, the format's version, and recovery from damage.

It keeps SQLite's rollback journal. Unlike a write-ahead log, that can be read on a full disk.
"""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from fonttag.errors import LibraryError
from fonttag.storage import backup
from fonttag.storage.schema import APPLICATION_ID, MIGRATIONS

log = logging.getLogger("fonttag")

P = ParamSpec("P")
T = TypeVar("T")

_PATIENCE_SECONDS = 60
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class DamagedError(LibraryError):
    """The file was damaged and has been set aside. Trying again starts a new one."""


def recovering(job: Callable[P, T]) -> Callable[P, T]:
    """Do the job once more if it met a damaged library."""

    @wraps(job)
    def recovered(*arguments: P.args, **options: P.kwargs) -> T:
        try:
            return job(*arguments, **options)
        except DamagedError:
            return job(*arguments, **options)

    return recovered


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path, self.backup = folder / "library.sqlite", folder / "labels-backup.json"

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """All that is read in the block is of one moment."""
        with self._transaction("BEGIN") as db:
            yield db

    @contextmanager
    def writing(self, back_up: bool = False) -> Iterator[sqlite3.Connection]:
        """All of the block is stored, or none. `back_up` is for changes to labels and places."""
        with self._transaction("BEGIN IMMEDIATE") as db:
            yield db
            if back_up:  # under the lock and before the commit, so the copy never lags
                backup.write(db, self.backup)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        opened = None
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with closing(
                sqlite3.connect(self.path, timeout=_PATIENCE_SECONDS, isolation_level=None)
            ) as db:
                opened = self.path.stat()
                db.execute("PRAGMA foreign_keys = ON")
                if self._version(db) < len(MIGRATIONS):
                    self._migrate(db)
                db.execute(begin)
                yield db
                db.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            # Errors without a code are ours, or Python's for stored text that is not UTF-8.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if opened and code in _DAMAGE and not isinstance(error, sqlite3.ProgrammingError):
                self._set_aside(opened)
                raise DamagedError(f"the library {self.path} is damaged: {error}") from error
            raise LibraryError(f"cannot use the library {self.path}: {error}") from error
        except OSError as error:
            raise LibraryError(f"cannot use the library {self.path}: {error.strerror}") from error

    def _version(self, db: sqlite3.Connection) -> int:
        version, application, has_tables = db.execute(
            "SELECT * FROM pragma_user_version, pragma_application_id, pragma_schema_version"
        ).fetchone()
        if has_tables and (application != APPLICATION_ID or version < 1):
            raise sqlite3.DatabaseError("it is no fonttag library")
        if version > len(MIGRATIONS):
            raise LibraryError(f"{self.path} was written by a newer fonttag: upgrade to use it")
        return int(version)

    def _migrate(self, db: sqlite3.Connection) -> None:
        db.execute("BEGIN IMMEDIATE")
        version = self._version(db)  # another process may have been first
        for migration in MIGRATIONS[version:]:
            for statement in migration:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        if version == 0 and self.backup.exists():
            try:
                count = backup.restore(db, self.backup)
                log.warning("the labels of %d fonts were restored from %s", count, self.backup)
            except ValueError:
                log.warning("the copy of the labels is damaged; it is now %s", _move(self.backup))
        db.execute("COMMIT")

    def _set_aside(self, opened: os.stat_result) -> None:
        with suppress(FileNotFoundError):  # another process may have been first
            if os.path.samestat(opened, self.path.stat()):
                log.warning("the library is damaged; it is now %s", _move(self.path))


def _move(path: Path) -> Path:
    mark = f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    return path.rename(path.with_suffix(f".{mark}{path.suffix}"))
