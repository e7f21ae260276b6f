"""The family and weight under which Typst files a font, often not those that others use."""

import re

from fontTools.ttLib import TTFont

from fonttag.faces.face import Copy, Face
from fonttag.fonts.opening import font_errors

# "Roboto Condensed Light" is filed under "Roboto", and selected by stretch and weight.
_STYLE_WORDS = re.compile(
    r"(?:[ _-]+(?:(?:extra|ext|ex|x|semi|sem|sm|demi|dem|ultra)[ _-]?)?"
    r"(?:normal|italic|oblique|slanted|thin|th|hairline|light|lt|regular|medium|med|md|bold|bd"
    r"|demi|extb|black|blk|bk|heavy|narrow|condensed|cond|cn|cd|compressed|expanded|exp"
    r"|vf|var|variable))+$",
    re.IGNORECASE,
)
# Typst corrects a few families by their PostScript names.
_CORRECTED = {
    r"ArchivoNarrow-(Regular|Bold|Italic|BoldItalic)": "Archivo Narrow",
    r"Noto(Sans|Serif)-Display.+": r"Noto \1 Display",
    r"NewCM(Mono|Sans|Uncial)?(Math)?(?:10|(08))?-.+": r"New Computer Modern \1 \2 \3",
    r"LM(Roman|Sans|Mono)(?:Slant)?([5-9]|12|17)-.+": r"Latin Modern \1 \2",
}
_CORRECTED_WEIGHTS = {
    r"NewCM.+-Book.*": 450,
    r"LMMono.*Lt.*-(Regular|Oblique)": 300,
    r"(Fandol(Hei|Song)|STKaiti..)-Bold": 700,
    r"(Arial|STKaiti..)-Black": 900,
}
_MAC_ROMAN = (1, 0)


def typst_family(font: Face | Copy) -> str:
    """A Face has no file that Typst reads, so its own name must do."""
    for pattern, family in _CORRECTED.items():
        if found := re.fullmatch(pattern, font.postscript_name):
            return " ".join(found.expand(family).split())
    stored = _first_family_name(font) if isinstance(font, Copy) else ""
    return _STYLE_WORDS.sub("", (stored or font.family).strip().lstrip("."))


def typst_weight(face: Face) -> int:
    for pattern, weight in _CORRECTED_WEIGHTS.items():
        if re.fullmatch(pattern, face.postscript_name):
            return weight
    return min(max(round(face.weight), 100), 900)


def _first_family_name(copy: Copy) -> str:
    """The first record of name ID 1, in any language, where others prefer ID 16 in English."""
    with font_errors(), TTFont(copy.path, fontNumber=copy.index, lazy=True) as font:
        for record in font["name"].names if "name" in font else ():
            readable = record.isUnicode() or (record.platformID, record.platEncID) == _MAC_ROMAN
            if record.nameID == 1 and readable:
                return str(record.toUnicode(errors="replace"))
    return ""
