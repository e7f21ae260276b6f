"""Make a library of any size in seconds, for benchmarks of speed and memory.

The font files are real and the library holds them as after a scan. They all have the same
glyphs, though, and the tags and embeddings are random: alike within a family, as real ones are.

    python benchmarks/synthetic.py FOLDER FACES
"""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from sqlite3 import Connection, Row, connect

import numpy as np
from fontTools.ttLib import TTFont
from PIL import ImageFont

from fonttag import Library
from fonttag.catalog.catalog import PICTURE_TAGS, Catalog
from fonttag.faces.about import About
from fonttag.scanning.discovery import stamp_of
from fonttag.storage import state
from fonttag.storage.database import Database

STYLES = {"Regular": 400, "Bold": 700, "Light": 300, "Medium": 500, "Black": 900}
FAMILIES_IN_A_FOLDER = 200
_BLANK = "000000"


def make_library(folder: Path, faces: int, seed: int = 0) -> Library:
    """The fonts go into `folder/fonts`, and the library's home is `folder/library`."""
    library, fonts = Library(folder / "library"), folder.resolve() / "fonts"
    written = _write_fonts(fonts, faces)
    next(written)
    library.scan(fonts)  # the one scanned face is the pattern for all the others
    predictions = _predictions(library.catalog(), np.random.default_rng(seed))
    with closing(connect(Database(library.home).path)) as db, db:
        db.row_factory = Row
        tables = ("fonts", "fingerprints", "files", "faces", "predictions")
        first = {table: dict(db.execute(f"SELECT * FROM {table}").fetchone()) for table in tables}
        for number, (path, family, style) in enumerate(written, 2):
            names, key = {"family": family, "style": style}, f"{number:016x}"
            scores, embedding = next(predictions)
            changes = {
                "fonts": {"id": number, **names},
                "fingerprints": {"id": number, "font": number, "kin": family, "name": key},
                "files": {"id": number, "path": os.fsencode(path), "stamp": stamp_of(str(path))},
                "faces": dict.fromkeys(("file", "font", "fingerprint"), number)
                | {**names, "key": key, "postscript_name": path.stem, "weight": STYLES[style]}
                | _facts(family, STYLES[style]),
                "predictions": {"key": key, "scores": scores, "embedding": embedding},
            }
            for table in tables:
                _insert(db, table, first[table] | changes[table])
        state.renew(db, "faces")
    library.catalog()
    return library


def _write_fonts(folder: Path, count: int) -> Iterator[tuple[Path, str, str]]:
    templates = [(style, _template(style)) for style in STYLES]
    for face in range(count):
        family, member = divmod(face, len(STYLES))
        (style, content), number = templates[member], f"{family:06}"
        path = folder / str(family // FAMILIES_IN_A_FOLDER) / f"Synthetic{number}-{style}.ttf"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.replace(_BLANK.encode("utf-16-be"), number.encode("utf-16-be")))
        yield path, f"Synthetic {number}", style


def _template(style: str) -> bytes:
    """Pillow's built-in font, with a blank in its names for the family's number."""
    font = TTFont(io.BytesIO(ImageFont.load_default(10).font_bytes))
    font["name"].names = []
    names = {1: f"Synthetic {_BLANK}", 2: style, 6: f"Synthetic{_BLANK}-{style}"}
    for name_id, name in names.items():
        font["name"].setName(name, name_id, 3, 1, 0x409)
    font["OS/2"].usWeightClass = STYLES[style]
    font.save(content := io.BytesIO())
    return content.getvalue()


def _predictions(catalog: Catalog, random: np.random.Generator) -> Iterator[tuple[bytes, bytes]]:
    """From the second face on. About one tag in seven is more likely than not."""
    size, of_letters = catalog.embeddings.shape[1], [t not in PICTURE_TAGS for t in catalog.tags]
    directions, family = random.normal(size=(len(catalog.tags), size)), random.normal(size=size)
    for face in range(1, sys.maxsize):
        if face % len(STYLES) == 0:
            family = random.normal(size=size)
        embedding = family + random.normal(scale=0.4, size=size)
        embedding /= np.linalg.norm(embedding)
        scores = of_letters / (1 + np.exp(2.7 - 2.5 * directions @ embedding))
        yield scores.astype("<f4").tobytes(), embedding.astype("<f4").tobytes()


def _facts(family: str, weight: int) -> dict[str, object]:
    random = Random(family)
    spread = [random.uniform(*ends) for ends in ((0.55, 1), (1, 4), (0.55, 0.85))]
    about = About(designer=f"Designer {random.randrange(5000)}", other_names=(f"{family} Text",))
    proportions = np.array([weight / 3200, *spread], "<f4").tobytes()
    return {"about": json.dumps(vars(about)), "proportions": proportions}


def _insert(db: Connection, table: str, row: dict[str, object]) -> None:
    db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", list(row.values()))


if __name__ == "__main__":
    made = make_library(Path(sys.argv[1]), int(sys.argv[2]))
    print(f"{len(made.catalog()):,} faces; use them with FONTTAG_HOME={made.home}")
