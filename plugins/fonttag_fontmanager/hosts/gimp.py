"""GIMP: tags on the fonts that it has listed in tags.xml."""

import os
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from fonttag import FonttagError
from fonttag.hosts import Change, Host, Marks, Survey, Tagging
from fonttag.paths import home_folder
from fonttag_fontmanager.files import config_home, flatpak_config, read_xml, write_xml
from fonttag_fontmanager.marks import by_font, gather

# GIMP 2.10 knows a font only by Pango's description, which has its own words for styles.
PANGO_WORDS = {"black": "heavy", "extra": "ultra", "demi": "semi", "oblique": "italic"}
UNSPOKEN_WORDS = {"regular", "book", "normal", "roman"}


class Gimp(Host):
    name = "gimp"
    processes = ("gimp", "gimp.exe", "gimp-[0-9]*", "gimp-console*")

    def places(self) -> list[Path]:
        if named := os.environ.get("GIMP3_DIRECTORY"):
            return [home_folder() / named / "tags.xml"]
        folders = _settings_folders()
        found = [file for folder in folders for file in sorted(folder.glob("GIMP/*/tags.xml"))]
        return found or [folders[0] / "GIMP/3.0/tags.xml"]

    def is_present(self, place: Path) -> bool:
        return place.is_file()

    def survey(self, place: Path, tagging: Tagging, recorded: Marks | None) -> Survey:
        if not place.is_file():
            raise FonttagError(f"{place} is missing: start and quit GIMP once, to list your fonts")
        root = read_xml(place, "tags")
        # Brushes, patterns and the like have checksums.
        fonts = [entry for entry in root.findall("resource") if entry.get("checksum") == "(null)"]
        held = gather(
            (_spelled(tag.text), _identifier(font))
            for font in fonts
            for tag in font.findall("tag")
            if tag.text
        )
        seen = _seen(tagging, map(_identifier, fonts), place.parent)
        wanted = {_spelled(tag): names for tag, names in tagging.marks(seen).items()}
        return Survey(held, wanted, partial(_write, place, root, fonts))


def _settings_folders() -> list[Path]:
    if sys.platform == "darwin":
        return [home_folder() / "Library/Application Support"]
    if sys.platform == "win32":
        return [Path(os.environ.get("APPDATA") or home_folder() / "AppData/Roaming")]
    return [config_home(), flatpak_config("org.gimp.GIMP")]


@cache
def _spelled(tag: str) -> str:
    """GIMP ignores case, takes accented letters apart and drops the commas of every script."""
    characters = unicodedata.normalize("NFKC", tag).lower()
    return "".join(each for each in characters if not unicodedata.name(each, "").endswith("COMMA"))


def _identifier(resource: Element) -> str:
    return resource.get("identifier", "")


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
        if identifier.startswith("external:"):
            path, _, name = identifier.removeprefix("external:").rpartition("//")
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


def _write(path: Path, root: Element, fonts: list[Element], change: Change) -> None:
    added, removed = by_font(change.added), by_font(change.removed)
    for font in fonts:
        gained, lost = added.get(_identifier(font), ()), removed.get(_identifier(font), ())
        if gained or lost:
            font[:] = [tag for tag in font if _spelled(tag.text or "") not in lost]
            for name in gained:
                SubElement(font, "tag").text = name
            _lay_out(font)
    write_xml(path, root)


def _lay_out(resource: Element) -> None:
    """Indents as GIMP does."""
    resource.text = "\n    " if len(resource) else "\n  "
    for tag in resource:
        tag.tail = "\n  " if tag is resource[-1] else "\n    "
