"""One scan runs at a time, so that two neither repeat each other's work nor double the memory."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from fonttag.errors import LibraryError
from fonttag.storage.database import Database

log = logging.getLogger("fonttag")


@contextmanager
def scan_lock(database: Database, wait: bool = True) -> Iterator[bool]:
    """Gives False if another scan runs and the caller will not `wait`."""
    from filelock import FileLock, Timeout

    lock = FileLock(database.folder / "scan.lock")
    try:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            if wait:
                log.warning("waiting for another scan to finish")
                lock.acquire()
    except OSError as error:
        raise LibraryError(f"cannot write in {database.folder}: {error.strerror}") from error
    try:
        yield lock.is_locked
    finally:
        lock.release()
