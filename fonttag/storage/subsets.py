"""Join the files that one web face is cut into: `latin`, `latin-ext`, `cyrillic` and so on.

Their letters differ, so their fingerprints do, and the library holds each as a font of its own.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from string import ascii_letters

from fonttag.faces.coverage import can_write, count_covered, is_web_font, unite
from fonttag.storage.stored import StoredFace

Font = list[StoredFace]
"""The copies of a face, the best first."""

_FEWEST_OF_AN_ALPHABET = 20


def join_subsets(fonts: Iterable[Font]) -> list[Font]:
    """A face's first copy is the one that it is tagged from: that with the Latin alphabet."""
    faces: list[Font] = []
    alike: dict[Hashable, list[Font]] = {}
    for font in fonts:
        alike.setdefault(_said(font), []).append(font)
    for namesakes in alike.values():
        if len(namesakes) == 1:
            faces += namesakes
            continue
        hosts: list[Font] = []
        for font in sorted(namesakes, key=_precedence):
            if host := next((host for host in hosts if _is_part(font, host)), None):
                host += font
            else:
                hosts.append(font)
        faces += hosts
    return faces


def joint_coverage(copies: Sequence[StoredFace]) -> bytes:
    """What a face's web fonts write together. Without several, that of its first copy."""
    parts = {copy.coverage for copy in copies if is_web_font(copy.path)} if copies[1:] else ()
    return unite(parts) if len(parts) > 1 else copies[0].coverage


def _said(font: Font) -> Hashable:
    """What subsetting leaves as it is. A desktop copy may be of another release."""
    face = max(font, key=lambda copy: is_web_font(copy.path)) if font[1:] else font[0]
    return face.family, face.style, face.version, face.axes, face.weight, face.width, face.italic


def _precedence(font: Font) -> tuple[object, ...]:
    face = font[0]
    kind = not _has_latin(face.coverage), is_web_font(face.path), face.script == "Zsym"
    return *kind, -count_covered(face.coverage), face.path


def _is_part(font: Font, host: Font) -> bool:
    """Fonts that have the same letters in other shapes are different fonts."""
    own = font[0].coverage
    if _has_latin(own) or not all(is_web_font(copy.path) for copy in font):
        return False
    return not any(_are_much_the_same(own, copy.coverage) for copy in host)


@lru_cache(maxsize=1024)
def _has_latin(coverage: bytes) -> bool:
    return sum(can_write(coverage, letter) for letter in ascii_letters) >= _FEWEST_OF_AN_ALPHABET


@lru_cache(maxsize=1 << 15)  # each weight of a family is cut in the same way
def _are_much_the_same(one: bytes, other: bytes) -> bool:
    sizes = count_covered(one), count_covered(other)
    shared = sum(sizes) - count_covered(unite([one, other]))
    return 2 * shared > max(sizes)
