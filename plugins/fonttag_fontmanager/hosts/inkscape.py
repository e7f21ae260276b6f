"""Inkscape 1.3 and later: a font collection for each tag, as a text file of families."""

import os
from functools import partial
from itertools import chain
from pathlib import Path

from fonttag.hosts import Change, Host, Marks, Survey, Tagging
from fonttag_fontmanager.files import parsing, replace
from fonttag_fontmanager.installed import installed
from fonttag_inkscape.profiles import candidates

PREFIX = "fonttag "
# Inkscape's list of collections does not scroll: any more push the user's own off the screen.
MOST_COLLECTIONS = 24
MOST_USEFUL = (
    *("sans", "serif", "slab", "script", "monospace", "blackletter", "symbols", "display", "text"),
    *("bold", "light", "italic", "condensed", "wide", "rounded", "handwritten"),
    *("elegant", "playful", "vintage", "futuristic"),
)


class Inkscape(Host):
    """It may be running: Inkscape rewrites only the one collection that its user edits."""

    name = "inkscape"
    unit = "family", "families"
    program = "inkscape"

    def places(self) -> list[Path]:
        return [profile / "fontcollections" for profile in candidates()]

    def survey(self, place: Path, tagging: Tagging, recorded: Marks | None) -> Survey:
        held = {
            file.stem.removeprefix(PREFIX): _families(file) for file in place.glob(f"{PREFIX}*.txt")
        }
        own_folder = f"{(place.parent / 'fonts').resolve()}{os.sep}"
        own_fonts = (
            (position, font.family)
            for position, font in enumerate(tagging.fonts)
            if font.path.startswith(own_folder) and font.family.isprintable()
        )
        wanted = tagging.marks(chain(installed(tagging), own_fonts))
        from_an_earlier_library = {tag: held[tag] for tag in held if tag in wanted}
        ours = from_an_earlier_library if recorded is None else None
        return Survey(held, _few(wanted, tagging.labelled), partial(_write, place), ours)


def _few(marks: Marks, labelled: frozenset[str]) -> Marks:
    """Every tag that the user has given, then the most useful, then those of most families."""
    by_size = sorted(marks, key=lambda tag: -len(marks[tag]))
    given = [tag for tag in by_size if tag in labelled and marks[tag]]
    tags = [tag for tag in dict.fromkeys([*given, *MOST_USEFUL, *by_size]) if marks.get(tag)]
    return {tag: marks[tag] for tag in tags[: max(MOST_COLLECTIONS, len(given))]}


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
