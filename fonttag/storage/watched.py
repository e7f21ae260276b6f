"""The folders that scans have listed, each with its stamp then: a search looks for changes here.

A file that was skipped is watched too, since it may have been half written.
"""

import os
from collections.abc import Iterable, Mapping
from sqlite3 import Connection


def stamps(db: Connection) -> dict[str, str]:
    rows = db.execute("SELECT path, stamp FROM watched")
    return {os.fsdecode(path): stamp for path, stamp in rows}


def store(db: Connection, new: Mapping[str, str], dropped: Iterable[str] = ()) -> None:
    db.executemany("DELETE FROM watched WHERE path = ?", [[os.fsencode(path)] for path in dropped])
    rows = [(os.fsencode(path), stamp) for path, stamp in new.items()]
    db.executemany("REPLACE INTO watched VALUES (?, ?)", rows)
