"""The extension as Inkscape calls it: with a query from the plain form, or for the dialog."""

import os
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import inkex

from fonttag import Catalog, FonttagError, Words

from .browser import Browser
from .choices import Choice
from .drawing import Drawing
from .finder import Finder
from .fontconfig import Installed
from .preferences import Preferences
from .snapshot import CATALOG, Origin, SnapshotError
from .usable import UsableFonts

FOLDER = Path(__file__).absolute().parents[2]
PROFILE = FOLDER.parents[1]
NO_GTK = (
    "The dialog needs GTK 3 or 4 for Python (the package python3-gi on Debian and Ubuntu).\n"
    "Extensions > fonttag > Apply Best Match works without it."
)


class FindFont(inkex.EffectExtension):  # type: ignore[misc]
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--query")
        parser.add_argument("--rank", type=int, default=1)

    def effect(self) -> bool:
        drawing = Drawing(self.svg, self.svg.selection.values())
        preferences = Preferences.read(PROFILE)
        try:
            with _silenced():
                installed = Installed(preferences.font_folders)
                finder = _open_finder(installed)
                browser = Browser(finder, drawing.words(), drawing.font())
                if self.options.query is None:
                    chosen = _ask(browser, installed, bool(drawing.texts), preferences.dark)
                else:
                    chosen = [browser.match(self.options.query, self.options.rank)]
        except FonttagError as error:
            raise inkex.AbortExtension(error) from error
        if chosen and drawing.texts:
            drawing.apply(chosen[0].font, finder.choices.slanting(chosen[0]))
        elif chosen:
            drawing.place([(choice.face.name, choice.font) for choice in chosen], browser.preview)
        return bool(chosen)

    def has_changed(self, applied: bool) -> bool:
        """inkex gives ids to elements as it reads their style, which must not outlast Cancel."""
        return applied


def _open_finder(installed: Installed) -> Finder:
    try:
        catalog = Catalog.load(FOLDER / CATALOG)
    except (OSError, ValueError) as error:
        raise SnapshotError from error
    words = Words(Origin.read(FOLDER).word_files)
    return Finder(catalog, words, UsableFonts(installed), FOLDER)


def _ask(browser: Browser, installed: Installed, has_selection: bool, dark: bool) -> list[Choice]:
    try:
        from .dialog.window import Dialog
    except (ImportError, ValueError) as error:
        raise FonttagError(NO_GTK) from error
    return Dialog(browser, installed, has_selection=has_selection, dark=dark).run()


@contextmanager
def _silenced() -> Iterator[None]:
    """GTK and fontconfig chatter on stderr, and Inkscape would show each word as an error."""
    stderr = os.dup(2)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
