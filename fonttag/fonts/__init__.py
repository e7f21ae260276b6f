"""Font files in, drawable faces out. The format is decided by content."""

from collections.abc import Mapping

from fonttag.fonts.opentype import open_opentype
from fonttag.fonts.typeface import Box, Declared, Ink, Typeface

__all__ = ["Box", "Declared", "Ink", "Typeface", "open_typeface", "open_typefaces"]

OPENTYPE_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2")


def open_typefaces(data: bytes) -> list[Typeface]:
    """Every face in a font file's content."""
    if data.startswith(OPENTYPE_SIGNATURES):
        return [face for font in open_opentype(data) for face in font.typefaces()]
    from fonttag.fonts.legacy import open_legacy

    return list(open_legacy(data))


def open_typeface(data: bytes, index: int, axes: Mapping[str, float]) -> Typeface:
    """The face with this number in its file, at these variable coordinates."""
    if data.startswith(OPENTYPE_SIGNATURES):
        return list(open_opentype(data))[index].at(axes)
    return open_typefaces(data)[index]
