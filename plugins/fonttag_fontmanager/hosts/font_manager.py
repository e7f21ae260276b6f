"""GNOME Font Manager: a collection for each tag, under one parent in Collections.json."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from fonttag.hosts import Change, Survey, Tagging
from fonttag_fontmanager.files import (
    config_home,
    flatpak_config,
    names_in,
    parsing,
    read_xml,
    replace,
)
from fonttag_fontmanager.installed import installed
from fonttag_fontmanager.listing import ListingHost, Request, Seen
from fonttag_fontmanager.marks import without
from fonttag_fontmanager.tagging import Source

Collection = dict[str, Any]

# Font Manager drops keys that it does not know, so the comment is what marks a collection.
PARENT = "Your fonts by tag, kept current by fonttag"
CHILD = "Kept current by fonttag"


class FontManager(ListingHost):
    name = "font-manager"
    unit = "family", "families"
    program = "font-manager"
    processes = ("font-manager",)

    def places(self) -> list[Path]:
        folders = config_home(), flatpak_config("org.gnome.FontManager")
        return [folder / "font-manager/Collections.json" for folder in folders]

    def seen(self, place: Path, source: Source) -> Seen:
        return chain(installed(source.fonts), _disabled(source.fonts))

    def read(self, place: Path, request: Request) -> Survey:
        with parsing(place):
            file = CollectionsFile(place)
            children = [child for child in file.children if request.part.has(child["name"])]
            signed = [child for child in children if child.get("comment") == CHILD]
            held = {child["name"]: names_in(child.get("families", [])) for child in signed}
            taken = {child["name"] for child in children} - held.keys()
        # Font Manager disables, in every program, a family that joins an unticked collection.
        joining = without(request.wanted, held)
        barred = {tag: joining[tag] for tag in joining if file.is_unticked(tag)}
        wanted = without(request.wanted, barred)
        return Survey(
            held,
            {tag: families for tag, families in wanted.items() if tag not in taken},
            file.write,
            ours=held if request.recorded is None else None,
        )


class CollectionsFile:
    """Keeps the form that it finds: 0.9 has a list, and 0.8 wipes a file that is one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.content = json.loads(path.read_bytes()) if path.exists() else {"entries": {}}
        is_list = isinstance(self.content, list)
        self.entries = dict(enumerate(self.content)) if is_list else self.content["entries"]
        signed = (key for key, entry in self.entries.items() if entry.get("comment") == PARENT)
        self.key = next(signed, None)
        if self.key is None:
            self.key = "fonttag"
            names = {*self.entries, *(entry["name"] for entry in self.entries.values())}
            while self.key in names:
                self.key += " tags"
            self.entries[self.key] = _collection(self.key, PARENT, index=len(self.entries))
        self.parent: Collection = self.entries[self.key]
        self.children: list[Collection] = list(self.parent.get("children", {}).values())

    def is_unticked(self, tag: str) -> bool:
        """A new collection is if all are. The parent alone may be off for having no families."""
        named = [child for child in self.children if child["name"] == tag]
        return not any(each.get("active", True) for each in named or [self.parent, *self.children])

    def write(self, change: Change) -> None:
        children = {child["name"]: child for child in self.children}
        for tag in change.tags:
            child = children.setdefault(tag, _collection(tag, CHILD))
            child["families"] = sorted(change.result.get(tag, ()))
            if _is_empty(child):
                del children[tag]
        self.parent["children"] = {
            name: children[name] | {"index": index} for index, name in enumerate(sorted(children))
        }
        if _is_empty(self.parent):
            del self.entries[self.key]
        if change.disposable and not self.entries:
            self.path.unlink()
            return
        content = list(self.entries.values()) if isinstance(self.content, list) else self.content
        # Indenting would need Python's slow encoder, and Font Manager does it when it starts.
        replace(
            self.path, json.dumps(content, separators=(",\n", ": "), ensure_ascii=False).encode()
        )


def _collection(name: str, comment: str, index: int = 0) -> Collection:
    return {
        "name": name,
        "comment": comment,
        "index": index,
        "active": True,
        "families": [],
        "children": {},
    }


def _is_empty(collection: Collection) -> bool:
    return not (collection.get("families") or collection.get("children"))


def _disabled(tagging: Tagging) -> Iterator[tuple[int, str]]:
    """Unticked families are hidden from fontconfig, yet Font Manager still shows them."""
    rules = config_home() / "fontconfig/conf.d/78-Reject.conf"
    if rules.exists():
        rejected = read_xml(rules, "fontconfig").iterfind(".//patelt[@name='family']/string")
        families = {element.text for element in rejected}
        for position, font in enumerate(tagging.fonts):
            if font.family in families:
                yield position, font.family
