"""Font Book: a collection for each tag, as a file of font descriptors in FontCollections."""

import sys
import unicodedata
from collections.abc import Sequence, Set
from functools import partial
from pathlib import Path

from fonttag.hosts import Change, Survey
from fonttag.paths import home_folder
from fonttag_fontmanager.files import parsing, replace
from fonttag_fontmanager.hosts.keyed_archive import Ref, array, dictionary, dumps, instance, loads
from fonttag_fontmanager.listing import PREFIX, Listing, ListingHost, Request, Seen
from fonttag_fontmanager.tagging import Source

ROOT, DESCRIPTORS = "NSFontCollectionDictionary", "NSFontCollectionFontDescriptors"
NAME, FAMILY, FACE = "NSFontNameAttribute", "NSFontFamilyAttribute", "NSFontFaceAttribute"
# Between family and style, for an instance without a PostScript name. None holds a slash.
APART = " / "


class FontBook(ListingHost):
    name = "font-book"
    processes = ("font book",)
    system = "darwin"

    def places(self) -> list[Path]:
        return [home_folder() / "Library/FontCollections"] if sys.platform == self.system else []

    def seen(self, place: Path, source: Source) -> Seen:
        for position, font in enumerate(source.fonts.fonts):
            if not font.family.startswith("."):  # the system's own, which Font Book hides
                yield (
                    position,
                    source.postscript_names[position] or font.family + APART + font.style,
                )

    def chosen(self, source: Source, listing: Listing) -> dict[str, str]:
        return {_spelled(tag): tag for tag in source.tags}

    def read(self, place: Path, request: Request) -> Survey:
        files = place.glob(f"{PREFIX}*.collection")
        collections = {
            tag: Collection(file)
            for file in files
            if request.part.has(tag := _spelled(file.stem.removeprefix(PREFIX)))
        }
        held = {tag: list(filter(None, each.names)) for tag, each in collections.items()}
        write = partial(_write, place, collections)
        return Survey(held, request.wanted, write, request.left_behind(held))


class Collection:
    """Keeps whatever else the file holds: the user's descriptors, rules and exclusions."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with parsing(path):
            self.top = loads(path.read_bytes()) if path.exists() else {ROOT: _empty(path)}
            self.entries = self.top[ROOT].entries()
            self.descriptors = self.entries.get(DESCRIPTORS, array([])).members()
            self.names = list(map(_name, self.descriptors))

    def change(self, added: Sequence[str], removed: Set[str]) -> None:
        named = zip(self.descriptors, self.names, strict=True)
        kept = [descriptor for descriptor, name in named if name not in removed]
        if descriptors := [*kept, *map(_descriptor, sorted(added))]:
            root = dictionary(self.entries | {DESCRIPTORS: array(descriptors)})
            replace(self.path, dumps(self.top | {ROOT: root}))
        else:
            self.path.unlink()


def _write(folder: Path, collections: dict[str, Collection], change: Change) -> None:
    for tag in change.tags:
        collection = collections.get(tag) or Collection(folder / f"{PREFIX}{tag}.collection")
        collection.change(change.added.get(tag, ()), set(change.removed.get(tag, ())))


def _spelled(tag: str) -> str:
    """macOS ignores case in file names, and may take their accented letters apart."""
    return unicodedata.normalize("NFC", tag.lower())


def _empty(path: Path) -> Ref:
    names = {"NSFontCollectionName": Ref(path.stem), "NSFontCollectionFileName": Ref(path.name)}
    return dictionary({"NSFontCollectionAttributes": dictionary(names)})


def _descriptor(name: str) -> Ref:
    family, apart, style = name.rpartition(APART)
    attributes = {FAMILY: Ref(family), FACE: Ref(style)} if apart else {NAME: Ref(name)}
    return instance("NSFontDescriptor", NSFontDescriptorAttributes=dictionary(attributes))


def _name(descriptor: Ref) -> str:
    """Empty for a descriptor that is a rule, and names no font."""
    entries = descriptor.value["NSFontDescriptorAttributes"].entries()
    texts = {key: ref.value for key, ref in entries.items() if isinstance(ref.value, str)}
    return texts.get(NAME) or APART.join(texts[key] for key in (FAMILY, FACE) if key in texts)
