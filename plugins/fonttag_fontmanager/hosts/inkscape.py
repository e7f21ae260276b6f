"""Inkscape 1.3 and later: a font collection for each tag, as a text file of families."""

import os
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from fonttag.hosts import Change, Survey
from fonttag_fontmanager.files import parsing, replace
from fonttag_fontmanager.installed import installed
from fonttag_fontmanager.listing import PREFIX, Listing, ListingHost, Request, Seen
from fonttag_fontmanager.tagging import Source
from fonttag_inkscape.profiles import candidates

# Inkscape's list of collections does not scroll: any more push the user's own off the screen.
MOST_COLLECTIONS = 24
MOST_USEFUL = (
    *("sans", "serif", "slab", "script", "monospace", "blackletter", "symbols", "display", "text"),
    *("bold", "light", "italic", "condensed", "wide", "rounded", "handwritten"),
    *("elegant", "playful", "vintage", "futuristic"),
)


class Inkscape(ListingHost):
    """It may be running: Inkscape rewrites only the one collection that its user edits."""

    name = "inkscape"
    unit = "family", "families"
    program = "inkscape"

    def places(self) -> list[Path]:
        return [profile / "fontcollections" for profile in candidates()]

    def seen(self, place: Path, source: Source) -> Seen:
        own_folder = f"{(place.parent / 'fonts').resolve()}{os.sep}"
        own_fonts = (
            (position, font.family)
            for position, font in enumerate(source.fonts.fonts)
            if font.path.startswith(own_folder) and font.family.isprintable()
        )
        return chain(installed(source.fonts), own_fonts)

    def chosen(self, source: Source, listing: Listing) -> dict[str, str]:
        """Every tag that the user has given, then the most useful, then those of most faces."""
        visible = np.bincount(listing.rows, minlength=len(source.catalog)) > 0
        sizes = {tag: np.count_nonzero(source.bears(tag) & visible) for tag in source.tags}
        by_size = sorted(sizes, key=lambda tag: -sizes[tag])
        given = [tag for tag in by_size if tag in source.labelled and sizes[tag]]
        tags = [tag for tag in dict.fromkeys([*given, *MOST_USEFUL, *by_size]) if sizes.get(tag)]
        return {tag: tag for tag in tags[: max(MOST_COLLECTIONS, len(given))]}

    def read(self, place: Path, request: Request) -> Survey:
        files = {file.stem.removeprefix(PREFIX): file for file in place.glob(f"{PREFIX}*.txt")}
        held = {tag: _families(files[tag]) for tag in files if request.part.has(tag)}
        return Survey(held, request.wanted, partial(_write, place), request.left_behind(held))


def _families(file: Path) -> list[str]:
    with parsing(file):
        return [line for line in file.read_text("utf-8-sig").split("\n") if line]


def _write(folder: Path, change: Change) -> None:
    for tag in change.tags:
        file = folder / f"{PREFIX}{tag}.txt"
        if families := change.result.get(tag):
            replace(file, "".join(f"{family}\n" for family in sorted(families)).encode())
        else:
            file.unlink()
