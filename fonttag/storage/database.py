"""Open the library's SQLite file: transactions, the format's version, and recovery from damage.

It keeps SQLite's rollback journal. Unlike a write-ahead log, that can be read on a full disk.
"""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import wraps
from itertools import chain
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
_SYMPTOMS = (sqlite3.DatabaseError, TypeError, ValueError, LookupError, AttributeError)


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
        # The copy is written under the lock and before the commit, so it never lags.
        with (
            self._transaction("BEGIN IMMEDIATE") as db,
            backup.in_step(db, self.backup) if back_up else nullcontext(),
        ):
            yield db

    @recovering
    def check(self) -> None:
        """Read the whole file: a damaged index hides fonts and raises no error."""
        with self.reading() as db:
            if not _is_intact(db):
                raise sqlite3.DatabaseError("it fails SQLite's check")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._connection() as db:
                db.execute("PRAGMA foreign_keys = ON")
                if self._version(db) < len(MIGRATIONS):
                    self._migrate(db)
                if backup.is_ahead(db, self.backup):
                    self._catch_up(db)
                db.execute(begin)
                yield db
                db.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            raise LibraryError(f"cannot use the library {self.path}: {error}") from error
        except OSError as error:
            raise LibraryError(f"cannot use the library {self.path}: {error.strerror}") from error

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        db = sqlite3.connect(self.path, timeout=_PATIENCE_SECONDS, isolation_level=None)
        with closing(db):
            opened = self.path.stat()
            try:
                yield db
            except _SYMPTOMS as error:
                if not _is_damage(db, error):
                    raise
                with suppress(*_SYMPTOMS, OSError):
                    backup.rescue(db, self.backup)
                db.close()
                self._set_aside(opened)
                raise DamagedError(f"the library {self.path} is damaged: {error}") from error

    def _catch_up(self, db: sqlite3.Connection) -> None:
        """An older library has been put in the place of the one that the copy is of."""
        try:
            db.execute("BEGIN IMMEDIATE")
            backup.catch_up(db, self.backup)
            db.execute("COMMIT")
        except (sqlite3.OperationalError, OSError):  # a search goes on when the disk is full
            db.rollback()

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
            backup.catch_up(db, self.backup)
        db.execute("COMMIT")

    def _set_aside(self, opened: os.stat_result) -> None:
        with suppress(FileNotFoundError):  # another process may have been first
            if os.path.samestat(opened, self.path.stat()):
                log.warning("the library is damaged; it is now %s", _move(self.path))


def _is_damage(db: sqlite3.Connection, error: Exception) -> bool:
    """SQLite reads past much damage, which then shows as any error at all."""
    if isinstance(error, sqlite3.DatabaseError) and not isinstance(error, sqlite3.ProgrammingError):
        # Errors without a code are ours, or Python's for stored text that is not UTF-8.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code not in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            return code in _DAMAGE
    try:
        db.rollback()
        return not _is_sound(db)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as failure:
        return getattr(failure, "sqlite_errorcode", 0) != sqlite3.SQLITE_BUSY


def _is_sound(db: sqlite3.Connection) -> bool:
    [version] = db.execute("PRAGMA user_version").fetchone()
    layout = "SELECT sql FROM sqlite_master ORDER BY name"
    with closing(sqlite3.connect(":memory:")) as model:
        for statement in chain.from_iterable(MIGRATIONS[:version]):
            model.execute(statement)
        expected = model.execute(layout).fetchall()
    return db.execute(layout).fetchall() == expected and _is_intact(db)


def _is_intact(db: sqlite3.Connection) -> bool:
    sound = db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    return sound and not db.execute("PRAGMA foreign_key_check").fetchall()


def _move(path: Path) -> Path:
    mark = f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    return path.rename(path.with_suffix(f".{mark}{path.suffix}"))
