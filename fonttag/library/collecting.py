"""The collections of a Library."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import TYPE_CHECKING

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.collections import Collection, Member, known_name, spelt
from fonttag.errors import UsageError
from fonttag.faces.face import Face
from fonttag.labels import collections as edits
from fonttag.labels.collections import Font
from fonttag.library.shelf import Shelf
from fonttag.paths import AnyPath
from fonttag.storage import collections, succession
from fonttag.storage.database import Database, recovering

if TYPE_CHECKING:
    from fonttag.output.handover.writing import HandOver


class Collections:
    """A name may be typed in any letter case. A change is made whole or not at all."""

    def __init__(
        self,
        database: Database,
        shelf: Shelf,
        catalog_with: Callable[[AnyPath], Catalog],
        changed: Callable[[], None],
    ) -> None:
        self._database, self._changed = database, changed
        self._shelf, self._catalog, self._catalog_with = shelf, shelf.refresh, catalog_with

    def all(self) -> list[Collection]:
        catalog = self._catalog()
        return list(map(catalog.collection, catalog.collections))

    def get(self, name: str) -> Collection:
        self._checked(name)
        return self._shelf.read().collection(name)

    def faces(self, name: str) -> list[Face]:
        """Those that are here, in order."""
        catalog = self._checked(name)
        return catalog.faces(catalog.collection(name).rows)

    @recovering
    def add(self, name: str, *fonts: Font, whole_family: bool = False) -> Collection:
        """Add fonts at the end, and make the collection if it is new.

        A family's name adds the whole family; with `whole_family`, so does any face of it.
        A file that the library lacks is scanned first.
        """
        name = edits.checked_name(name)
        for font in fonts:
            if not isinstance(font, Face):
                self._catalog_with(font)
        catalog = self._catalog()
        new = [entry for font in fonts for entry in edits.entries_for(catalog, font, whole_family)]
        with self._changing() as db:
            known = spelt(collections.names(db), name)
            old = edits.as_entries(_current(db, catalog, known).members if known else ())
            collections.put(db, known or name, collections.joined([*old, *new]))
        return self.get(name)

    @recovering
    def remove(self, name: str, *fonts: Font | Member) -> Collection:
        catalog = self._catalog()
        with self._changing() as db:
            now = _current(db, catalog, name)
            gone = set[int]().union(*(edits.fonts_meant(catalog, now.members, f) for f in fonts))
            left = edits.without(catalog, now.members, gone, succession.handed_on(db))
            collections.put(db, now.name, left)
        return self.get(name)

    @recovering
    def move(self, name: str, font: Font | Member, position: int) -> Collection:
        """Put the member that holds this font at a position, counted from 1."""
        catalog = self._catalog()
        with self._changing() as db:
            now = _current(db, catalog, name)
            fonts = edits.fonts_meant(catalog, now.members, font)
            collections.put(db, now.name, edits.moved(now.members, fonts, position))
        return self.get(name)

    @recovering
    def rename(self, name: str, new: str) -> Collection:
        new = edits.checked_name(new)
        with self._changing() as db:
            name = known_name(stored := collections.stored(db), name)
            if spelt(stored, new) not in (None, name):
                raise UsageError(f'there is already a collection called "{new}"')
            collections.rename(db, name, new)
        return self.get(new)

    @recovering
    def delete(self, name: str) -> None:
        """Its fonts stay in the library."""
        with self._changing() as db:
            collections.delete(db, known_name(collections.stored(db), name))

    def export(self, name: str, to: AnyPath, text: str | None = None) -> HandOver:
        """Gather the files into a folder or a .zip, or write a specimen alone as .html or .pdf."""
        from fonttag.output.handover.writing import hand_over

        catalog = self._checked(name)
        found = catalog.collection(name)
        return hand_over(found, catalog.faces(found.rows), to, text)

    def _checked(self, name: str) -> Catalog:
        """A member's file may have been written over with another font."""
        self._catalog()
        return self._shelf.checked(lambda now: now.collection(name).rows)

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        with self._database.writing(back_up=True) as db:
            yield db
        self._changed()


def _current(db: Connection, catalog: Catalog, name: str) -> Collection:
    """As it is under the lock: another program may have changed it since the catalog was read."""
    return catalog.collection(name, among=collections.stored(db))
