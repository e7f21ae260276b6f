"""The Python API: the same jobs as the command line.

The modules behind each job are imported when it is called, as start-up is most of a search.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, Unpack

from fonttag.card import Card
from fonttag.catalog.catalog import Catalog
from fonttag.catalog.lookup import find_rows, regular_row
from fonttag.errors import UsageError
from fonttag.faces.face import Face
from fonttag.faces.family import Family
from fonttag.faces.tag import Tag
from fonttag.library.plugins import load_plugins
from fonttag.library.shelf import Shelf
from fonttag.library.supplies import model_for, tag_source, word_texts
from fonttag.paths import AnyPath, full_path
from fonttag.scanning.report import Progress, ScanReport
from fonttag.scanning.tagging import TagSource
from fonttag.search.parsing.words import Words
from fonttag.search.query import Options, Query
from fonttag.storage.database import Database, recovering
from fonttag.storage.folders import Folders

if TYPE_CHECKING:
    from threading import Event

    from fonttag.identify.opening import Source
    from fonttag.identify.regions import Identification
    from fonttag.labels.labelling import Tags
    from fonttag.labels.transfer.exchange import ExportFormat, ImportReport
    from fonttag.library.collecting import Collections
    from fonttag.search.pairing import Role
    from fonttag.search.partners import Partners
    from fonttag.search.results import Results
    from fonttag.storage.succession import LostLabels

Paths = AnyPath | Iterable[AnyPath]


class Library:
    """The fonts that have been scanned, with their tags and the user's labels.

    `home` holds all that is stored; the default is FONTTAG_HOME, else the system's usual folders.
    `progress` is called whenever fonts are being tagged. Warnings go to the `fonttag` logger.
    """

    def __init__(
        self,
        home: AnyPath | None = None,
        model: AnyPath | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._folders, self._progress = Folders.of(home), progress
        self.model = full_path(model) if model else None
        """The model that the caller named in place of the usual one."""
        self.home, self.cache = self._folders.data, self._folders.cache
        self.plugins = load_plugins()
        self._database = Database(self.home)

    def scan(self, *paths: Paths, progress: Progress | None = None) -> ScanReport:
        """Tag files and folders, and remember them. With none: the installed and the remembered."""
        shelf, chosen = self._shelf.showing(progress), _stored(paths)
        if not paths:
            return shelf.scan(lambda scanner: scanner.scan_all(self._installed()))
        return shelf.scan(lambda scanner: scanner.scan(chosen))

    def forget(self, *paths: Paths) -> ScanReport:
        """Drop the fonts under these paths. Their labels come back with them."""
        chosen = _stored(paths)
        return self._shelf.scan(lambda scanner: scanner.forget(chosen))

    def watch(self, *paths: Paths, stop: Event | None = None) -> Iterator[ScanReport]:
        """Scan now, and again whenever the files change, until `stop` is set."""
        from fonttag.scanning.watch import watch

        chosen = _stored(paths)
        installed = [] if chosen else self._installed()

        def roots() -> set[str]:
            return set(chosen or [*installed, *self._shelf.remembered()])

        return watch(lambda: self.scan(*chosen), roots, {str(self.home), str(self.cache)}, stop)

    def suggest(
        self, query: str | Query, *, progress: Progress | None = None, **options: Unpack[Options]
    ) -> Results:
        """The faces that best answer a query such as "bold sans"."""
        from fonttag.library.searching import suggest

        return suggest(
            self._shelf.showing(progress), Query.of(query, options), Words(self.extra_words())
        )

    def similar(
        self,
        font: str | Path,
        query: str | Query = "",
        *,
        progress: Progress | None = None,
        **options: Unpack[Options],
    ) -> Results:
        """Faces of other families that look like this one."""
        from fonttag.library.searching import similar

        return similar(
            self._shelf.showing(progress), font, Query.of(query, options), Words(self.extra_words())
        )

    def pair(
        self,
        font: str | Path,
        query: str | Query = "",
        *,
        role: Role | None = None,
        progress: Progress | None = None,
        **options: Unpack[Options],
    ) -> Partners:
        """Body fonts for a heading, or headings for a body. `role` says which this font is."""
        from fonttag.library.searching import pair

        shelf = self._shelf.showing(progress)
        return pair(shelf, font, Query.of(query, options), Words(self.extra_words()), role)

    def identify(
        self,
        image: Source,
        *,
        limit: int = 5,
        text: str | None = None,
        crop: tuple[int, int, int, int] | None = None,
        model: Path | None = None,
        progress: Progress | None = None,
    ) -> Identification:
        """The fonts of a picture, a PDF or an SVG, given as a path, bytes or a binary file."""
        from fonttag.library.identifying import identify

        chosen, progress = model_for(self.plugins, "identify", model), progress or self._progress
        return identify(self._shelf, image, chosen, limit, text, crop, progress)

    def show(self, font: AnyPath) -> list[Face]:
        """The faces of a path, or of a family with an optional style."""
        catalog, rows = self.locate(font)
        return catalog.faces(rows, prefer=[font])

    def family(self, font: AnyPath) -> Family:
        """The whole family of a FONT."""
        catalog, rows = self.locate(font)
        return catalog.family(regular_row(catalog, rows), prefer=[font])

    def faces(self) -> list[Face]:
        catalog = self._whole_catalog()
        return catalog.faces(range(len(catalog)))

    def tags(self) -> dict[Tag, int]:
        """The vocabulary and the user's own tags, each with the number of faces that have it."""
        catalog = self.catalog()
        own = [Tag(name, "Your own tag", "own") for name in catalog.user_tags]
        return {tag: int(catalog.has(tag.name).sum()) for tag in [*catalog.tags.values(), *own]}

    @recovering
    def label(
        self, font: AnyPath | list[Face], add: Tags = (), remove: Tags = (), reset: Tags = ()
    ) -> list[Face]:
        """Add or remove tags, or `reset` them to the model's view. Gives the faces as they are now.

        A file that the library lacks is scanned first.
        """
        from fonttag.labels.labelling import label_changes, rows_of, store_labels

        changes = label_changes(add, remove, reset)
        if not changes:
            raise UsageError("name a tag to add, remove or reset")
        catalog = self.catalog() if isinstance(font, list) else self._catalog_with(font)
        store_labels(self._database, catalog, font, changes)
        self._changed()
        if isinstance(font, list):
            return (catalog := self.catalog()).faces(rows_of(catalog, font))
        return self.show(font)

    @recovering
    def lost_labels(self) -> list[LostLabels]:
        """The labels whose font is in no file of the library."""
        from fonttag.storage.succession import lost_labels

        self.catalog()  # a restored library has yet to find its fonts
        with self._database.reading() as db:
            return lost_labels(db)

    @recovering
    def hand_over_labels(self, old: str | int, font: AnyPath) -> list[Face]:
        """Give a font the lost labels with this name or number. Gives its faces as they are now."""
        from fonttag.labels.labelling import hand_over

        hand_over(self._database, self._catalog_with(font), str(old), font)
        self._changed()
        return self.show(font)

    @cached_property
    def collections(self) -> Collections:
        """The user's exact, ordered lists of families and faces."""
        from fonttag.library.collecting import Collections

        return Collections(self._database, self._shelf, self._catalog_with, self._changed)

    @recovering
    def export(
        self, file: TextIO, format: ExportFormat = "json", labels_only: bool = False
    ) -> None:
        """Write every face; or only the labels, with those of fonts that are not here now."""
        from fonttag.labels.transfer.exporting import export

        catalog = self.catalog() if labels_only else self._whole_catalog()
        export(self._database, catalog, file, format, labels_only)

    @recovering
    def import_labels(self, path: AnyPath) -> ImportReport:
        """Add the labels of an exported file: all of them, or none if a row is bad."""
        from fonttag.labels.transfer.importing import import_labels

        report = import_labels(self._database, self.catalog(), Path(path))
        self._changed()
        return report

    def catalog(self, progress: Progress | None = None, update: bool = True) -> Catalog:
        """What searches run on. With `update`, it first tags new fonts; without, it only reads."""
        return self._shelf.showing(progress).refresh() if update else self._shelf.read()

    def filled_catalog(self, progress: Progress | None = None, installed: bool = False) -> Catalog:
        """A catalog with faces in it. An empty library first scans the installed fonts.

        With `installed`, so does one that has only been given folders.
        """
        if installed and not self._shelf.flag("installed"):
            self.scan(progress=progress)
        return self._shelf.showing(progress).filled()

    def locate(self, font: AnyPath) -> tuple[Catalog, list[int]]:
        """The rows of a FONT. A file outside the library is read into a catalog of its own."""
        self.catalog()
        return self._shelf.locate(font)

    @property
    def revision(self) -> str:
        """Changes whenever the catalog does, and is quick to read."""
        return self._shelf.revision()

    @property
    def is_tagged(self) -> bool:
        """False while `catalog(update=False)` lacks fonts that this model has yet to see."""
        return self._shelf.is_tagged()

    @property
    def card(self) -> Card:
        return self._source.card

    def extra_words(self) -> list[str]:
        """The text of the plugins' word files, then of the user's."""
        return word_texts(self.plugins, self._folders.config / "words.txt")

    @cached_property
    def _source(self) -> TagSource:
        return tag_source(self.plugins, self.model)

    @cached_property
    def _shelf(self) -> Shelf:
        return Shelf(
            self._database,
            self.cache,
            self._source,
            self._installed,
            lambda hook, **arguments: self.plugins.notify(hook, library=self, **arguments),
            lambda: not (self.model or self.plugins.is_muted),
            self._progress,
        )

    def _catalog_with(self, font: AnyPath) -> Catalog:
        if self._shelf.lacks(font):
            self.scan(font).raise_if_skipped()
        self.catalog()
        return self._shelf.checked(lambda now: find_rows(now, font))

    def _whole_catalog(self) -> Catalog:
        self.catalog()
        return self._shelf.checked(lambda now: range(len(now)))

    def _installed(self) -> list[str]:
        return _stored(self.plugins.collect("fonttag_font_sources", Path))

    def _changed(self) -> None:
        self.plugins.notify("fonttag_labels_changed", library=self)


def _stored(paths: Iterable[Paths]) -> list[str]:
    flat = [p for each in paths for p in ([each] if isinstance(each, str | os.PathLike) else each)]
    if "" in flat:
        raise UsageError("a path is empty")
    return list(dict.fromkeys(str(full_path(path)) for path in flat))
