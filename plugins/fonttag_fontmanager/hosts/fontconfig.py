"""fontconfig: an alias for each tag, so that `fonttag_playful` works as a family name."""

import re
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent

from fonttag.hosts import Change, Host, Marks, Survey, Tagging
from fonttag_fontmanager.files import config_home, read_xml, write_xml
from fonttag_fontmanager.installed import installed
from fonttag_fontmanager.marks import gather, joined

PREFIX = "fonttag_"
# Every program reads the file when it starts, and uses later families only for missing letters.
FAMILIES_PER_ALIAS = 50
PLAIN_STYLES = {"Regular", "Book", "Roman", "Normal"}


class Fontconfig(Host):
    name = "fontconfig"
    unit = "family", "families"
    program = "fc-list"
    ranked = True

    def places(self) -> list[Path]:
        return [config_home() / "fontconfig/conf.d/60-fonttag.conf"]

    def survey(self, place: Path, tagging: Tagging, recorded: Marks | None) -> Survey:
        root = read_xml(place, "fontconfig") if place.exists() else Element("fontconfig")
        held = gather(
            (tag, family.text or "")
            for tag, alias in _aliases(root)
            for family in alias.iterfind("prefer/family")
        )
        ours = held if recorded is None else None
        return Survey(held, _wanted(tagging), partial(_write, place, root), ours)


def _wanted(tagging: Tagging) -> Marks:
    """An alias names families and so gives their regular faces: those that bear the tag lead."""
    seen = installed(tagging)
    plain = (font for font in seen if tagging.fonts[font.position].style in PLAIN_STYLES)
    ranked = joined(_best(tagging.marks(plain)), _best(tagging.marks(seen)))
    # In a fontconfig pattern, a hyphen starts the size.
    return _best({re.sub(r"[ -]", "_", tag): ranked[tag] for tag in ranked})


def _best(marks: Marks) -> Marks:
    return {tag: families[:FAMILIES_PER_ALIAS] for tag, families in marks.items()}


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
