"""Typeface: a backup of tags for it to import. Its own store is a closed Realm database."""

import json
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

from fonttag.hosts import Change, Survey
from fonttag.paths import home_folder
from fonttag_fontmanager.files import names_in, parsing, replace
from fonttag_fontmanager.listing import ListingHost, Request, Seen
from fonttag_fontmanager.tagging import Source

PARENT = "fonttag/"
EMPTY: dict[str, Any] = {"version": 3, "date": 0, "tags": [], "families": [], "mainFonts": []}


class Typeface(ListingHost):
    name = "typeface"
    only_when_named = True
    system = "darwin"

    def places(self) -> list[Path]:
        return [home_folder() / "fonttag.typeface-backup"] if sys.platform == self.system else []

    def seen(self, place: Path, source: Source) -> Seen:
        return ((position, name) for position, name in enumerate(source.postscript_names) if name)

    def read(self, place: Path, request: Request) -> Survey:
        with parsing(place):
            content = json.loads(place.read_bytes()) if place.exists() else dict(EMPTY)
            held = {
                name.removeprefix(PARENT): names_in(entry["fonts"])
                for entry in content["tags"]
                if (name := entry["tag"]["name"]).startswith(PARENT)
            }
        write = partial(_write, place, content)
        return Survey(held, request.wanted, write, request.left_behind(held))


def _write(path: Path, content: dict[str, Any], change: Change) -> None:
    entries = {entry["tag"]["name"]: entry for entry in content["tags"]}
    for tag in change.tags:
        entry = entries.setdefault(PARENT + tag, {"tag": {"name": PARENT + tag}})
        entry["fonts"] = sorted(change.result.get(tag, ()))
        if not entry["fonts"]:
            del entries[PARENT + tag]
    if change.disposable and not entries:
        path.unlink()
    else:
        content |= {"date": int(time.time()), "tags": list(entries.values())}
        replace(path, json.dumps(content).encode())
