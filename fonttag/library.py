"""The Python API: the same jobs as the command line.

The modules behind each job are imported when it is called, as start-up is most of a search.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, TypeVar, Unpack

from fonttag.card import Card, Tag
from fonttag.catalog import Catalog
from fonttag.errors import LibraryError, ModelError, UsageError
from fonttag.face import Face
from fonttag.paths import AnyPath, Folders, full_path
from fonttag.plugins import load_plugins
from fonttag.scanning.report import Progress, ScanReport
from fonttag.shelf import Shelf, raise_if_skipped
from fonttag.storage.database import Database, recovering
from fonttag.tagging import Tagging

if TYPE_CHECKING:
    from threading import Event

    from fonttag.labelling import Tags
    from fonttag.pictures.identifying import Identification
    from fonttag.search import Options, Query, Results
    from fonttag.storage.succession import LostLabels
    from fonttag.transfer import Format, ImportReport

T = TypeVar("T")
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
        progress = progress or self._progress
        if not paths:
            return self._shelf.scan(lambda scanner: scanner.scan_all(self._installed()), progress)
        chosen = _stored(paths)
        return self._shelf.scan(lambda scanner: scanner.scan(chosen), progress)

    def forget(self, *paths: Paths) -> ScanReport:
        """Drop the fonts under these paths. Their labels come back with them."""
        chosen = _stored(paths)
        return self._shelf.scan(lambda scanner: scanner.forget(chosen), None)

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
        from fonttag.search import suggest

        return suggest(self, query, progress=progress, **options)

    def similar(
        self,
        font: str | Path,
        query: str | Query = "",
        *,
        progress: Progress | None = None,
        **options: Unpack[Options],
    ) -> Results:
        """Faces of other families that look like this one."""
        from fonttag.search import similar

        return similar(self, font, query, progress=progress, **options)

    def identify(
        self,
        image: str | Path,
        *,
        limit: int = 5,
        text: str | None = None,
        crop: tuple[int, int, int, int] | None = None,
        model: Path | None = None,
        progress: Progress | None = None,
    ) -> Identification:
        """The faces that best match a picture of text."""
        from fonttag.pictures.identifying import identify

        progress = progress or self._progress
        return identify(
            self, image, limit=limit, text=text, crop=crop, model=model, progress=progress
        )

    def show(self, font: AnyPath) -> list[Face]:
        """The faces of a path, or of a family with an optional style."""
        catalog, rows = self.locate(font)
        return catalog.faces(rows, prefer=[font])

    def faces(self) -> list[Face]:
        catalog = self.catalog()
        return catalog.faces(range(len(catalog)))

    def tags(self) -> dict[Tag, int]:
        """The vocabulary and the user's own tags, each with the number of faces that have it."""
        catalog = self.catalog()
        own = [Tag(name, "Your own tag", "own") for name in catalog.user_tags]
        return {tag: int(catalog.has(tag.name).sum()) for tag in [*catalog.tags.values(), *own]}

    @recovering
    def label(
        self, font: AnyPath, add: Tags = (), remove: Tags = (), reset: Tags = ()
    ) -> list[Face]:
        """Add or remove tags, or `reset` them to the model's view. Gives the faces as they are now.

        A file that the library lacks is scanned first.
        """
        from fonttag.labelling import label_changes, store_labels

        changes = label_changes(add, remove, reset)
        if not changes:
            raise UsageError("name a tag to add, remove or reset")
        if self._shelf.lacks(font):
            raise_if_skipped(self.scan(font))
        store_labels(self._database, self.catalog(), font, changes)
        self.plugins.notify("fonttag_labels_changed", library=self)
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
        from fonttag.labelling import hand_over

        if self._shelf.lacks(font):
            raise_if_skipped(self.scan(font))
        hand_over(self._database, self.catalog(), str(old), font)
        self.plugins.notify("fonttag_labels_changed", library=self)
        return self.show(font)

    @recovering
    def export(self, file: TextIO, format: Format = "json", labels_only: bool = False) -> None:
        """Write every face; or only the labels, with those of fonts that are not here now."""
        from fonttag.transfer.exporting import export

        export(self._database, self.catalog(), file, format, labels_only)

    @recovering
    def import_labels(self, path: AnyPath) -> ImportReport:
        """Add the labels of an exported file: all of them, or none if a row is bad."""
        from fonttag.transfer.importing import import_labels

        report = import_labels(self._database, self.catalog(), Path(path))
        self.plugins.notify("fonttag_labels_changed", library=self)
        return report

    def catalog(self, progress: Progress | None = None, update: bool = True) -> Catalog:
        """What searches run on. With `update`, it first tags new fonts; without, it only reads."""
        return self._shelf.refresh(progress or self._progress) if update else self._shelf.read()

    def filled_catalog(self, progress: Progress | None = None, installed: bool = False) -> Catalog:
        """A catalog with faces in it. An empty library first scans the installed fonts.

        With `installed`, so does one that has only been given folders.
        """
        if installed and not self.has_installed:
            self.scan(progress=progress)
        return self._shelf.filled(progress or self._progress)

    def locate(self, font: AnyPath) -> tuple[Catalog, list[int]]:
        """The rows of a FONT. A file outside the library is read into a catalog of its own."""
        if self._shelf.lacks(font):
            catalog = self._shelf.look_at(full_path(font))
            return catalog, list(range(len(catalog)))
        if not len(self.catalog()) and os.sep not in os.fspath(font):
            raise LibraryError("the library is empty: add fonts with `fonttag scan`")
        return self.confirmed(lambda now: (now, now.find(font)), lambda at: at[0].faces(at[1]))

    def confirmed(self, job: Callable[[Catalog], T], shown: Callable[[T], Iterable[Face]]) -> T:
        return self._shelf.confirmed(job, shown, self._progress)

    @property
    def has_installed(self) -> bool:
        """False while the library has only been given folders."""
        return self._shelf.flag("installed")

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
        return self._tagging.card

    def word_files(self) -> list[Path]:
        """The plugins' lists of everyday words, then the user's."""
        own = self._folders.config / "words.txt"
        return [*self.plugins.collect("fonttag_word_files"), *([own] if own.exists() else [])]

    @cached_property
    def _tagging(self) -> Tagging:
        model = self.model or self.plugins.first("fonttag_model", job="tags")
        if not model:
            raise ModelError("no model is installed: install fonttag again")
        return Tagging(full_path(model), self.plugins.collect("fonttag_taggers"))

    @cached_property
    def _shelf(self) -> Shelf:
        return Shelf(self._database, self.cache, self._tagging, self._installed, self._after_scan)

    def _installed(self) -> list[str]:
        return _stored(self.plugins.collect("fonttag_font_sources"))

    def _after_scan(self, report: ScanReport) -> None:
        self.plugins.notify("fonttag_scan_finished", library=self, report=report)


def _stored(paths: Iterable[Paths]) -> list[str]:
    flat = [p for each in paths for p in ([each] if isinstance(each, str | os.PathLike) else each)]
    if "" in flat:
        raise UsageError("a path is empty")
    return list(dict.fromkeys(str(full_path(path)) for path in flat))
