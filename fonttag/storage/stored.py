"""The faces as the library holds them: one for each file that has it."""

import os
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any, NamedTuple


class StoredFace(NamedTuple):
    path: str
    font: int
    key: str
    number: int
    axes: str
    family: str
    style: str
    postscript_name: str
    version: str
    weight: float
    width: float
    italic: bool
    script: str
    proportions: bytes
    features: str
    coverage: bytes
    about: str


def stored_faces(db: Connection, model: str) -> Iterable[StoredFace]:
    rows = db.execute(
        f"SELECT {', '.join(StoredFace._fields)} FROM faces JOIN files ON file = files.id"
        " WHERE reason IS NULL AND EXISTS"
        " (SELECT 1 FROM predictions WHERE model = ? AND predictions.key = faces.key)",
        [model],
    )
    once = dict[Any, Any]().setdefault  # a family's faces repeat these, and they are long
    for path, *middle, features, coverage, about in rows:
        long = once(features, features), once(coverage, coverage), once(about, about)
        yield StoredFace._make([os.fsdecode(path), *middle, *long])
