"""fontconfig: an alias for each tag, so that `fonttag_playful` works as a family name."""

import re
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent

from fonttag.hosts import Change, HostFont, Survey
from fonttag_fontmanager.files import config_home, read_xml, write_xml
from fonttag_fontmanager.installed import ALIASES, installed
from fonttag_fontmanager.listing import Listing, ListingHost, Request, Seen
from fonttag_fontmanager.marks import gather
from fonttag_fontmanager.tagging import Source

PREFIX = "fonttag_"
# Every program reads the file when it starts, and uses later families only for missing letters.
FAMILIES_PER_ALIAS = 50
PLAIN_STYLES = {"Regular", "Book", "Roman", "Normal"}


class Fontconfig(ListingHost):
    name = "fontconfig"
    unit = "family", "families"
    program = "fc-list"
    ranked = True
    most = FAMILIES_PER_ALIAS

    def places(self) -> list[Path]:
        return [config_home() / "fontconfig/conf.d" / ALIASES]

    def seen(self, place: Path, source: Source) -> Seen:
        return installed(source.fonts)

    def chosen(self, source: Source, listing: Listing) -> dict[str, str]:
        # In a fontconfig pattern, a hyphen starts the size.
        return {re.sub(r"[ -]", "_", tag): tag for tag in source.tags}

    def leads(self, font: HostFont) -> bool:
        """An alias names families, and so gives their regular faces."""
        return font.style in PLAIN_STYLES

    def read(self, place: Path, request: Request) -> Survey:
        root = read_xml(place, "fontconfig") if place.exists() else Element("fontconfig")
        held = gather(
            (tag, family.text or "")
            for tag, alias in _aliases(root)
            for family in alias.iterfind("prefer/family")
        )
        ours = held if request.recorded is None else None
        return Survey(held, request.wanted, partial(_write, place, root), ours)


def _aliases(root: Element) -> list[tuple[str, Element]]:
    return [
        (name.removeprefix(PREFIX), alias)
        for alias in root.iterfind("alias")
        if (name := alias.findtext("family", "")).startswith(PREFIX)
    ]


def _write(path: Path, root: Element, change: Change) -> None:
    for _, alias in _aliases(root):
        root.remove(alias)
    for tag, families in change.result.items():
        alias = SubElement(root, "alias", binding="same")
        SubElement(alias, "family").text = PREFIX + tag
        prefer = SubElement(alias, "prefer")
        for family in families:
            SubElement(prefer, "family").text = family
    if len(root):
        indent(root)
        write_xml(path, root)
    else:
        path.unlink()
