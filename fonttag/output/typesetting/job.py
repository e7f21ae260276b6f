"""What a snippet has to set up, and the files that it can use for that."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_lowercase

from fonttag.faces.coverage import count_covered
from fonttag.faces.face import Copy, Face
from fonttag.faces.family import Family
from fonttag.faces.styles import reach
from fonttag.fonts.archives import archive_of
from fonttag.fonts.formats import WEB_SIGNATURES

UNPRINTABLE = "\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_AXIS_TAG = re.compile("[A-Za-z][A-Za-z0-9]{3}")


@dataclass(frozen=True)
class Job:
    face: Face
    """The one that plain text is set in."""
    family: Family
    features: tuple[str, ...]
    letters: str
    """What the files must be able to write."""

    def emphases(self, base: Face) -> dict[str, Face]:
        """Of Bold, Italic and BoldItalic, those that the family has for text in `base`.

        Within italic text, emphasis is upright.
        """
        variant = self.family.variant
        other = self._upright(base) if reach(base, {}).italic else variant(base, italic=True)
        found = {"Bold": variant(base, bold=True), "Italic": other}
        found["BoldItalic"] = variant(other, bold=True) if other else variant(base, True, True)
        return {name: face for name, face in found.items() if face}

    def copies(self, face: Face, signatures: tuple[bytes, ...]) -> list[Copy]:
        """The face's real files in these formats, the best first.

        The letters asked for count most, then the folder that the search chose, then fullness.
        """
        kinds = dict(_signatures(face))
        usable = [copy for copy in face.copies if kinds.get(copy.path) in signatures]

        def merit(copy: Copy) -> tuple[int, ...]:
            packed = kinds[copy.path] in WEB_SIGNATURES
            near, latin = copy.path.parent == face.path.parent, copy.covers(ascii_lowercase)
            return -len(self.lacking(copy)), near, latin, count_covered(copy.coverage), packed

        return sorted(usable, key=merit, reverse=True)

    def lacking(self, copy: Copy) -> str:
        if copy.covers(self.letters):
            return ""
        return "".join(c for c in dict.fromkeys(self.letters) if not copy.covers(c))

    def warnings(self, copy: Copy | None, mark: str) -> list[str]:
        """A comment for a program that takes one file, when no such file has all the letters."""
        lacked = "".join(filter(str.isalpha, self.lacking(copy))) if copy else ""
        return [f"{mark} This file lacks {lacked[:20]}: another copy has more."] if lacked else []

    def _upright(self, italic: Face) -> Face | None:
        style = re.sub("(?i)italic|oblique|slanted|kursiv", "", italic.style)
        return self.family.variant(replace(italic, italic=False, style=style))


def _signatures(face: Face) -> Iterator[tuple[Path, bytes]]:
    for copy in face.copies:
        if not archive_of(copy.path) and copy.path.is_file():
            with copy.path.open("rb") as file:
                yield copy.path, file.read(4)


def settings(axes: Mapping[str, float], form: str, but: Container[str] = ()) -> list[str]:
    tags = (tag for tag in axes if tag not in but and _AXIS_TAG.fullmatch(tag))
    return [form.format(tag, axes[tag]) for tag in tags]


def by_keyword(font: Face | Copy) -> list[str]:
    """The axes that weight and style must set, or bold and italic words could not change them."""
    return ["ital", "slnt", *["wght"] * (10 <= font.axes.get("wght", 400) <= 1000)]


def quoted(text: str, escape: str) -> str:
    """A string literal in which `escape` formats the code of each character that could end it."""
    escaped = re.sub(rf'["\\<{UNPRINTABLE}]', lambda found: escape.format(ord(found[0])), text)
    return f'"{escaped}"'
