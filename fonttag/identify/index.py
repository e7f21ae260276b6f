"""The picture index: how each face of the library looks to the recogniser.

It is a cache, made at the first `identify` and extended when fonts are added.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.columns import read_columns, write_columns
from fonttag.errors import FontError
from fonttag.faces.face import Face
from fonttag.fonts.archives import font_bytes
from fonttag.fonts.opening import font_errors, open_typefaces
from fonttag.fonts.typeface import Ink, Typeface
from fonttag.identify.lines import LINE_HEIGHT, WINDOW_WIDTH, draw_line
from fonttag.identify.recogniser import Floats, Recogniser, unit
from fonttag.scanning.report import Progress
from fonttag.specimens.alphabet import choose_alphabet

REFERENCES = ["garnet", "GRAMS"]
"""The lower case and the capitals: a font can be plain in one and odd in the other."""

_FACES_A_BATCH = 16
_FACES_UNPACKED = 4096
_SAVE_SECONDS = 20


class PictureIndex:
    def __init__(
        self, cache: Path, catalog: Catalog, recogniser: Recogniser, progress: Progress | None
    ) -> None:
        self._path = cache / f"pictures-{recogniser.card.fingerprint}.columns"
        self._keys, self._looks = catalog.keys[:0], np.zeros(0, np.float32)
        with suppress(OSError, ValueError):
            self._load()
        missing = np.flatnonzero(~np.isin(catalog.keys, self._keys))
        if missing.size:
            self._extend(catalog, missing.tolist(), recogniser, progress)
        order = self._keys.argsort()
        self._places = order[self._keys.searchsorted(catalog.keys, sorter=order)]

    def likeness(self, embedding: Floats) -> Floats:
        """Each catalog row's cosine to its lower case, its capitals or their blend: the best."""
        best = []
        for start in range(0, len(self._looks), _FACES_UNPACKED):
            looks = self._looks[start : start + _FACES_UNPACKED].astype(np.float32)
            best.append(np.maximum((looks @ embedding).max(1), unit(looks.sum(1)) @ embedding))
        cosines: Floats = np.concatenate(best)[self._places]
        return cosines

    def _load(self) -> None:
        """Copy the file and let go of it, since Windows cannot replace one that is mapped."""
        header, stored = read_columns(self._path)
        if header.get("texts") == REFERENCES:
            drawn = stored["looks"].any((1, 2))  # a file that was away gets another try
            self._keys, self._looks = stored["keys"][drawn], stored["looks"][drawn]

    def _save(self) -> None:
        with suppress(OSError):  # a full disk, or another reader on Windows, costs only time
            self._path.parent.mkdir(parents=True, exist_ok=True)
            columns = {"keys": self._keys, "looks": self._looks}
            write_columns(self._path, {"texts": REFERENCES}, columns)

    def _extend(
        self, catalog: Catalog, rows: list[int], recogniser: Recogniser, progress: Progress | None
    ) -> None:
        looks, saved = [self._looks] if len(self._keys) else [], time.monotonic()
        keys = [self._keys]
        faces = open_faces(catalog.faces([row])[0] for row in rows)
        for start in range(0, len(rows), _FACES_A_BATCH):
            batch = rows[start : start + _FACES_A_BATCH]
            lines = [line for face in islice(faces, len(batch)) for line in _draw(face)]
            seen = [
                each.embeddings[0] * line.any()
                for each, line in zip(recogniser.look(lines, 1), lines, strict=True)
            ]
            looks.append(
                unit(np.reshape(seen, (len(batch), len(REFERENCES), -1))).astype(np.float16)
            )
            keys.append(catalog.keys[batch])
            done = start + len(batch)
            if done == len(rows) or time.monotonic() - saved > _SAVE_SECONDS:
                self._keys, self._looks = np.concatenate(keys), np.concatenate(looks)
                self._save()
                saved = time.monotonic()
            if progress:
                progress(done, len(rows))


@lru_cache(maxsize=1)
def picture_index(
    cache: Path, catalog: Catalog, recogniser: Recogniser, progress: Progress | None
) -> PictureIndex:
    """The index for this catalog, kept from one picture to the next."""
    return PictureIndex(cache, catalog, recogniser, progress)


def open_faces(faces: Iterable[Face]) -> Iterator[Typeface | None]:
    """None stands for a face whose file has gone or changed since the scan."""

    @lru_cache(maxsize=4)  # a web font takes longer to unpack than to draw
    def faces_in(path: Path) -> list[Typeface]:
        with suppress(OSError, FontError):
            return open_typefaces(font_bytes(path))
        return []

    for face in faces:
        same = (f for f in faces_in(face.path) if (f.index, f.axes) == (face.index, face.axes))
        yield next(same, None)


def _draw(face: Typeface | None) -> list[Ink]:
    if face:
        with suppress(FontError), font_errors():
            alphabet = choose_alphabet(face)
            return [draw_line(face, alphabet.spell(text), WINDOW_WIDTH) for text in REFERENCES]
    return [np.zeros((LINE_HEIGHT, WINDOW_WIDTH), np.uint8)] * len(REFERENCES)
