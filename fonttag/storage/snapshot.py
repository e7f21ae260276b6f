"""Keep the catalog's columns in a file, so that a search reads little but the user's labels."""

import zlib
from collections.abc import Set
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Protocol

from fonttag.card import Card
from fonttag.catalog.catalog import Catalog
from fonttag.catalog.columns import Arrays, read_columns, write_columns
from fonttag.catalog.copies import Copies
from fonttag.faces.tag import Tag
from fonttag.storage import collections, fonts, state

_FORMAT = 5
_FILES_KEPT = 2


class Source(Protocol):
    """What gives the tags: a model's card, and any further tags, under one key."""

    key: str
    card: Card
    tags: list[Tag]


class Snapshot:
    """The columns for the library as it is now: its faces, one model, the drives that are there."""

    def __init__(self, db: Connection, source: Source, cache: Path, away: Set[str]) -> None:
        self._db, self._source, self.away = db, source, away
        self._key = ascii((_FORMAT, state.get(db, "faces"), source.key, sorted(self.away)))
        name = f"{zlib.crc32(self._key.encode()):08x}{zlib.adler32(self._key.encode()):08x}"
        self._path = cache / f"catalog-{name}.bin"
        self.revision = name + state.get(db, "labels")

    def load(self) -> Catalog | None:
        with suppress(OSError, ValueError, TypeError, AttributeError):
            header, arrays = read_columns(self._path)
            if header.get("key") == self._key:
                return self._with_labels(arrays)
        return None

    def build(self, keep: bool) -> Catalog:
        from fonttag.storage.merging import build_columns

        arrays = build_columns(self._db, self._source.key, len(self._source.tags), self.away)
        if keep:
            with suppress(OSError):  # on a full disk a search is only slower
                self._save(arrays)
        return self._with_labels(arrays)

    def _save(self, arrays: Arrays) -> None:
        folder = self._path.parent
        folder.mkdir(parents=True, exist_ok=True)
        earlier = sorted(folder.glob("catalog-*.bin"), key=lambda path: -path.stat().st_mtime)
        for path in [*earlier[_FILES_KEPT - 1 :], *folder.glob(".catalog-*.part")]:
            with suppress(OSError):  # Windows keeps a file that is being read
                path.unlink()
        write_columns(self._path, {"key": self._key}, arrays)

    def _with_labels(self, arrays: Arrays) -> Catalog:
        by_font, lists = fonts.labels(self._db), collections.stored(self._db)
        listed = (font for entries in lists.values() for entry in entries for font in entry.fonts)
        rows = Copies(arrays).rows_of_fonts([*by_font, *listed])
        # A web face that is cut into subsets goes by the one that the user's data is on.
        font_ids, labels = arrays["font_ids"].copy(), dict[int, dict[str, bool]]()
        for font, row in reversed(rows.items()):
            font_ids[row] = font
            if font in by_font:
                labels[row] = labels.get(row, {}) | by_font[font]
        arrays, labels = {**arrays, "font_ids": font_ids}, dict(sorted(labels.items()))
        return Catalog(arrays, self._source.tags, self._source.card.retrieval, labels, lists)
