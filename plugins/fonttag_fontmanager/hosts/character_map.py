"""Character Map UWP: a collection of families for each tag, as a row of its SQLite database."""

import os
import sys
from functools import partial
from pathlib import Path

from fonttag import FonttagError
from fonttag.hosts import Change, Survey
from fonttag.paths import home_folder
from fonttag_fontmanager.files import parsing, transaction
from fonttag_fontmanager.listing import PREFIX, ListingHost, Request, Seen
from fonttag_fontmanager.tagging import Source

DATABASE = "Packages/58027.265370AB8DB33_fjemmk5ta3a5g/LocalCache/Collections.db"
SEPARATOR = "\a"


class CharacterMap(ListingHost):
    name = "character-map"
    unit = "family", "families"
    processes = ("charactermap.exe",)
    system = "win32"

    def places(self) -> list[Path]:
        folder = Path(os.environ.get("LOCALAPPDATA") or home_folder() / "AppData/Local")
        return [folder / DATABASE] if sys.platform == self.system else []

    def is_present(self, place: Path) -> bool:
        return place.is_file()

    def seen(self, place: Path, source: Source) -> Seen:
        families = enumerate(font.family for font in source.fonts.fonts)
        return ((position, family) for position, family in families if family.isprintable())

    def read(self, place: Path, request: Request) -> Survey:
        if not place.is_file():
            raise FonttagError(f"{place} is missing: start Character Map once")
        # The app lets names repeat, and the oldest counts. Closing a writer would alter the file.
        query = "SELECT Id, Name, Fonts FROM Collections WHERE Name GLOB ? ORDER BY Id DESC"
        ids, held = {}, {}
        with transaction(place, "ro") as database, parsing(place):
            for number, name, fonts in database.execute(query, [f"{PREFIX}*"]):
                tag = name.removeprefix(PREFIX)
                ids[tag], held[tag] = number, list(filter(None, (fonts or "").split(SEPARATOR)))
        return Survey(held, request.wanted, partial(_write, place, ids), request.left_behind(held))


def _write(path: Path, ids: dict[str, int], change: Change) -> None:
    with transaction(path) as database:
        for tag in change.tags:
            if families := change.result.get(tag):
                row = ids.get(tag), PREFIX + tag, SEPARATOR.join(sorted(families))
                database.execute(
                    "INSERT INTO Collections (Id, Name, Fonts) VALUES (?, ?, ?)"
                    " ON CONFLICT (Id) DO UPDATE SET Fonts = excluded.Fonts",
                    row,
                )
            else:
                database.execute("DELETE FROM Collections WHERE Id = ?", [ids[tag]])
