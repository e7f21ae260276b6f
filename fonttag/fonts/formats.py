"""Tell font files from others by their first bytes."""

import os
import re

from fonttag.fonts.archives import is_zip_name

SFNT_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
WEB_SIGNATURES = (b"wOFF", b"wOF2")

_SUFFIXES = (
    *(".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".pfb", ".pfa", ".t1", ".t42", ".cff"),
    *(".dfont", ".otb", ".pcf", ".pcf.gz", ".bdf", ".bdf.gz", ".fon"),
)
# Font folders hold these by the thousand, and opening each would take longer than the fonts do.
_COMPANIONS = (".afm", ".tfm", ".vf", ".mf", ".enc", ".map", ".glif", ".png", ".jpg", ".svg")
_START = re.compile(
    rb"(\x00\x01\x00\x00|OTTO|true)\x00[\x01-\x7f].{6}[A-Za-z][ -~]{3}"  # a table directory
    rb"|ttcf\x00[\x01\x02]|wOF[F2]"
    rb"|(\x80\x01.{4})?%!(PS-AdobeFont|FontType1|PS-TrueTypeFont|PS-Adobe-3\.0 Resource-Font)"
    rb"|\x01fcp|STARTFONT ",
    re.DOTALL,
)


def is_font_name(path: str) -> bool:
    return path.lower().endswith(_SUFFIXES)


def is_font_file(path: str) -> bool:
    """Whether it is named as a font or a zip, or begins as a font. It may yet prove damaged."""
    if is_font_name(path) or is_zip_name(path):
        return True
    if path.endswith(_COMPANIONS) or not os.path.isfile(path):  # noqa: PTH113 - opening a pipe would wait for ever
        return False
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return bool(_START.match(file.read(48)))
    except OSError:
        return False
