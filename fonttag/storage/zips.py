"""A zip is stored as a file without faces, whose stamp says that all its fonts are stored too."""

import os
from collections.abc import Iterable, Mapping
from sqlite3 import Connection

from fonttag.fonts.archives import zips_above


def store(db: Connection, zips: Mapping[str, tuple[str, str | None]]) -> None:
    """Each zip has its stamp, and the reason if it was skipped."""
    db.executemany(
        "INSERT INTO files (path, stamp, reason) VALUES (?, ?, ?) ON CONFLICT (path) DO UPDATE"
        " SET stamp = excluded.stamp, reason = excluded.reason",
        [(os.fsencode(path), *facts) for path, facts in zips.items()],
    )


def mark_incomplete(db: Connection, removed: Iterable[str]) -> None:
    """The next scan must open the zips that held these fonts, even if they have not changed."""
    archives = {archive for path in removed for archive in zips_above(path)}
    db.executemany("UPDATE files SET stamp = '' WHERE path = ?", zip(map(os.fsencode, archives)))
