"""GIMP: tags on the fonts that it has listed in tags.xml."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from fonttag import FonttagError
from fonttag.hosts import Survey, Tagging
from fonttag.paths import home_folder
from fonttag_fontmanager.files import config_home, flatpak_config
from fonttag_fontmanager.hosts.gimp_file import TagsFile, spelled
from fonttag_fontmanager.listing import Listing, ListingHost, Part, Request, Seen
from fonttag_fontmanager.tagging import Source

# GIMP 2.10 knows a font only by Pango's description, which has its own words for styles.
PANGO_WORDS = {"black": "heavy", "extra": "ultra", "demi": "semi", "oblique": "italic"}
UNSPOKEN_WORDS = {"regular", "book", "normal", "roman"}
# The system's separator stands twice between the file and the font's name.
EXTERNAL = re.compile(r"external:(.*)(?://|\\\\)(.*)", re.DOTALL)


class Gimp(ListingHost):
    name = "gimp"
    by_font = True
    processes = ("gimp", "gimp.exe", "gimp-[0-9]*", "gimp-console*")

    def places(self) -> list[Path]:
        if named := os.environ.get("GIMP3_DIRECTORY"):
            return [home_folder() / named / "tags.xml"]
        folders = _settings_folders()
        found = [file for folder in folders for file in sorted(folder.glob("GIMP/*/tags.xml"))]
        return found or [folders[0] / "GIMP/3.0/tags.xml"]

    def is_present(self, place: Path) -> bool:
        return place.is_file()

    def seen(self, place: Path, source: Source) -> Seen:
        if not place.is_file():
            raise FonttagError(f"{place} is missing: start and quit GIMP once, to list your fonts")
        identifiers = (entry.identifier for entry in TagsFile(place).entries())
        return _seen(source.fonts, identifiers, place.parent)

    def chosen(self, source: Source, listing: Listing) -> dict[str, str]:
        return {spelled(tag): tag for tag in source.tags}

    def read(self, place: Path, request: Request) -> Survey:
        file = TagsFile(place)
        if request.part == Part():  # a part is read only of a file that was checked before
            file.check()
        entries = list(file.entries(request.part.fonts))
        return Survey(file.marks(entries), request.wanted, partial(file.write, entries))


def _settings_folders() -> list[Path]:
    if sys.platform == "darwin":
        return [home_folder() / "Library/Application Support"]
    if sys.platform == "win32":
        return [Path(os.environ.get("APPDATA") or home_folder() / "AppData/Roaming")]
    return [config_home(), flatpak_config("org.gimp.GIMP")]


def _seen(tagging: Tagging, identifiers: Iterable[str], profile: Path) -> Iterator[tuple[int, str]]:
    words = cache(_pango_words)

    @cache
    def described() -> dict[frozenset[str], list[int]]:
        found = defaultdict(list)
        for position, font in enumerate(tagging.fonts):
            found[words(font.family) | words(font.style)].append(position)
        return found

    for identifier in identifiers:
        positions: Sequence[int] = ()
        if external := EXTERNAL.fullmatch(identifier):
            path, name = external.groups()
            positions = _face(tagging, path.replace("${gimp_dir}", str(profile)), name)
        elif not identifier.startswith("internal:"):
            positions = described().get(_pango_words(identifier), ())
        for position in positions:
            yield position, identifier


def _face(tagging: Tagging, path: str, name: str) -> Sequence[int]:
    in_file = tagging.in_file(path)
    if len(in_file) == 1:
        return in_file
    return [position for position in tagging.named(name) if not in_file or position in in_file]


def _pango_words(name: str) -> frozenset[str]:
    apart = re.sub(r"(extra|ultra|semi|demi)(?=bold|light|cond|expa)", r"\1 ", name.lower())
    words = set(re.findall(r"\w+", apart)) - UNSPOKEN_WORDS
    return frozenset(PANGO_WORDS.get(word, word) for word in words)
