"""The library as the page sees it. One thread keeps it current, so that no key waits for a disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, Lock, Thread
from typing import Self

from fonttag import Browser, FonttagError, Library, UsageError, Words, describe_error

Progress = Callable[[int, int], None]


@dataclass
class Work:
    name: str
    done: int = 0
    total: int = 0


_FINDING = Work("Finding fonts")


class Session:
    def __init__(self, library: Library) -> None:
        self.library, self.revision, self.trouble = library, "", ""
        self.works: list[Work] = []
        """What is under way, with its progress."""
        self._words = Words(library.extra_words())
        self._reading, self._wanted, self._closed = Lock(), Event(), False
        self.read()

    def __enter__(self) -> Self:
        if not len(self.browser.catalog):  # so that the page does not say "no fonts" at first
            self.works = [_FINDING]
        Thread(target=self._keep_current, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True

    def read(self) -> None:
        """Take up what the library has stored. A job that changes it calls this."""
        with self._reading:
            revision, catalog = self.library.revision, self.library.catalog(update=False)
            if (revision := f"{revision} {len(catalog)}") != self.revision:
                self.browser, self.revision = Browser(catalog, self._words), revision

    def look_for_changes(self) -> None:
        self._wanted.set()

    @contextmanager
    def working(self, name: str) -> Iterator[Progress]:
        """Gives a progress callback. The page shows the work from its first call."""
        work = Work(name)

        def progress(done: int, total: int) -> None:
            if self._closed:
                raise UsageError("the gallery was stopped")
            work.done, work.total = done, total
            self.works = [*(each for each in self.works if each is not work), work]

        try:
            yield progress
            self.read()
        finally:
            self.works = [each for each in self.works if each is not work]

    def _keep_current(self) -> None:
        update: Callable[[Progress], object] = self.library.filled_catalog
        while True:
            try:
                with self.working("Tagging font files") as progress:
                    update(progress)
                if len(self.browser.catalog):  # else it says why there are no fonts
                    self.trouble = ""
            except Exception as error:
                self.trouble = (
                    str(error) if isinstance(error, FonttagError) else describe_error(error)
                )
            self.works = [each for each in self.works if each is not _FINDING]
            update = self.library.catalog
            self._wanted.wait()
            self._wanted.clear()
