"""What scans have found: files, their faces, and each model's predictions."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fonttag.storage import fonts, state

if TYPE_CHECKING:
    from fonttag.faces.identity import Fingerprint
    from fonttag.specimens.reading import Reading

_MODELS_KEPT = 3


@dataclass
class ScannedFile:
    """A file's faces, or the reason that it has none."""

    path: Path
    faces: list[Reading] = field(default_factory=list)
    reason: str | None = None
    passing: bool = False
    """The reason may pass without the file changing."""
    predictions: dict[str, tuple[NDArray[np.float32], NDArray[np.float32]]] = field(
        default_factory=dict
    )
    """The scores and the embedding for each face key that the library lacked."""


class KnownFile(NamedTuple):
    stamp: str
    reason: str | None
    """Why it was skipped."""
    faces: int
    untagged: bool
    """The model at hand has yet to see it."""


def known_files(db: Connection, model: str) -> dict[str, KnownFile]:
    rows = db.execute(
        "SELECT path, stamp, reason, count(faces.key), count(predictions.key) FROM files"
        " LEFT JOIN faces ON file = files.id AND reason IS NULL"
        " LEFT JOIN predictions ON model = ? AND predictions.key = faces.key GROUP BY files.id",
        [model],
    )
    return {
        os.fsdecode(path): KnownFile(stamp, reason, faces, tagged < faces)
        for path, stamp, reason, faces, tagged in rows
    }


def any_under(db: Connection, path: str) -> bool:
    """Whether the path of some file begins with this one."""
    query = "SELECT 1 FROM files WHERE path BETWEEN ? AND ?"
    return bool(db.execute(query, [os.fsencode(path), os.fsencode(path) + b"\xff"]).fetchone())


def untagged_files(db: Connection, model: str) -> list[str]:
    rows = db.execute(
        "SELECT DISTINCT path FROM faces JOIN files ON file = files.id WHERE reason IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM predictions WHERE model = ? AND key = faces.key)",
        [model],
    )
    return [os.fsdecode(path) for (path,) in rows]


def has_faces(db: Connection, path: str, stamp: str) -> bool:
    query = "SELECT 1 FROM files WHERE path = ? AND stamp = ? AND reason IS NULL"
    return bool(db.execute(query, [os.fsencode(path), stamp]).fetchone())


def tagged_keys(db: Connection, model: str) -> set[str]:
    return {key for (key,) in db.execute("SELECT key FROM predictions WHERE model = ?", [model])}


def duplicated_files(db: Connection) -> list[str]:
    """The files that share a font with another file."""
    rows = db.execute(
        "SELECT DISTINCT path FROM files JOIN faces ON file = files.id"
        " WHERE font IN (SELECT font FROM faces GROUP BY font HAVING count(*) > 1)"
    )
    return [os.fsdecode(path) for (path,) in rows]


def store(db: Connection, results: Iterable[tuple[ScannedFile, str]], model: str) -> None:
    """Store what was read of files, each with its stamp, in place of what was known of them."""
    for scanned, stamp in results:
        path = os.fsencode(scanned.path)
        earlier = fonts.labelled_in_file(db, path)
        db.execute(
            "INSERT INTO files VALUES (NULL, ?, ?, ?) ON CONFLICT (path) DO UPDATE"
            " SET stamp = excluded.stamp, reason = excluded.reason",
            [path, stamp, scanned.reason],
        )
        [file] = db.execute("SELECT id FROM files WHERE path = ?", [path]).fetchone()
        # A half-written file keeps its old faces, hidden, so the whole one can take their labels.
        if scanned.faces:
            db.execute("DELETE FROM faces WHERE file = ?", [file])
        taken: set[int] = set()
        for face in scanned.faces:
            taken.add(_store_face(db, file, face, taken, earlier))
        db.executemany(
            "REPLACE INTO predictions VALUES (?, ?, ?, ?)",
            [
                (model, key, *(vector.astype("<f4").tobytes() for vector in vectors))
                for key, vectors in scanned.predictions.items()
            ],
        )
    db.execute("REPLACE INTO models VALUES (?, ?)", [model, time.time()])
    state.renew(db, "faces")


def _store_face(
    db: Connection,
    file: int,
    face: Reading,
    taken: set[int],
    earlier: list[tuple[int, Fingerprint]],
) -> int:
    declared, fingerprint = face.declared, face.fingerprint
    family = declared.family or os.fsencode(face.path.stem).decode(errors="replace")
    style = declared.style or "Regular"
    font = fonts.recognise(db, fingerprint, taken)
    if font is None:
        font = fonts.add_font(db, family, style)
        older = [
            (fingerprint.distance(its), each)
            for each, its in earlier
            if fingerprint.succeeds(its) and each not in taken
        ]
        if older:
            from fonttag.storage.succession import hand_on

            hand_on(db, min(older)[1], font)
    values = [
        *(file, font, fonts.add_fingerprint(db, font, fingerprint), face.key),
        *(face.index, json.dumps(face.axes), family, style, declared.postscript_name),
        *(declared.version, declared.weight, declared.width, declared.italic),
        *(face.specimen.script, " ".join(sorted(face.features)), face.coverage),
        *(json.dumps(vars(face.about)), np.array(face.proportions, "<f4").tobytes()),
    ]
    db.execute(f"INSERT INTO faces VALUES ({', '.join('?' * len(values))})", values)
    return font


def remove(db: Connection, paths: Iterable[str]) -> None:
    rows = [[os.fsencode(path)] for path in paths]
    if db.executemany("DELETE FROM files WHERE path = ?", rows).rowcount > 0:
        state.renew(db, "faces")


def drop_unused(db: Connection) -> None:
    """A few models keep their predictions, so going back to one costs nothing."""
    newest = f"SELECT key FROM models ORDER BY used DESC LIMIT {_MODELS_KEPT}"
    db.execute(f"DELETE FROM models WHERE key NOT IN ({newest})")
    db.execute(
        "DELETE FROM predictions"
        " WHERE model NOT IN (SELECT key FROM models) OR key NOT IN (SELECT key FROM faces)"
    )
    fonts.drop_unused(db)
