"""Type 1 and other old formats, which FreeType reads and HarfBuzz does not."""

import ctypes
import io
import re
from collections.abc import Set
from functools import cached_property

import freetype
import numpy as np

from fonttag.errors import FontError
from fonttag.faces.about import About
from fonttag.faces.licences import read_licence
from fonttag.faces.names import split_style, typed_name
from fonttag.fonts.credits import embedding_of, version_in
from fonttag.fonts.naming import clean_name
from fonttag.fonts.typeface import Box, Declared, Ink, Typeface

SPACE = 0.3
"""The advance, in ems, of a character that the face lacks."""

_UNSCALED = freetype.FT_LOAD_NO_SCALE
_UNHINTED = freetype.FT_LOAD_NO_HINTING | freetype.FT_LOAD_NO_BITMAP | freetype.FT_LOAD_RENDER
_IDENTITY = freetype.Matrix(0x10000, 0, 0, 0x10000)
_UNKNOWN_FORMAT, _OUT_OF_MEMORY = 0x02, 0x40
_SIGN_ENCODINGS = ("FT_ENCODING_MS_SYMBOL", "FT_ENCODING_ADOBE_CUSTOM", "FT_ENCODING_ADOBE_EXPERT")
_ASCII_END = 0x80
_PLAIN = ("Regular", "Normal")


class _PostScriptInfo(ctypes.Structure):
    _fields_ = (
        ("version", ctypes.c_char_p),
        ("notice", ctypes.c_char_p),
        ("unread", ctypes.c_void_p * 8),
    )


def open_with_freetype(file: io.BufferedIOBase, index: int) -> freetype.Face:
    file.seek(0)
    try:
        return freetype.Face(file, index)
    except freetype.FT_Exception as error:
        if error.errcode == _OUT_OF_MEMORY:
            raise MemoryError from None
        cause = (
            "not a font, or is damaged"
            if error.errcode == _UNKNOWN_FORMAT
            else "damaged or cut short"
        )
        raise FontError(f"it is {cause}") from None


class FreeTypeFace(Typeface):
    """These formats have no shaping: a character is one glyph."""

    def __init__(self, face: freetype.Face, index: int) -> None:
        self.index, self.axes, self._face = index, {}, face
        # FreeType selects the Unicode map if there is one. Others agree with it on ASCII at most.
        self._unicode = bool(face.get_first_char()[1])
        if not self._unicode and face.charmaps:
            own = [each for each in face.charmaps if each.encoding_name in _SIGN_ENCODINGS]
            face.set_charmap((own or face.charmaps)[0])
            self.symbolic = bool(own)

    def declared(self) -> Declared:
        face = self._face
        family, style, postscript_name = (
            clean_name((name or b"").decode("latin-1").replace(r"\040", " "))
            for name in (face.family_name, face.style_name, face.postscript_name)
        )
        family, style = tidy_names(family, style, postscript_name)
        bold = face.style_flags & freetype.FT_STYLE_FLAG_BOLD or style.startswith("Bold")
        return Declared(
            family,
            style,
            postscript_name,
            weight=700 if bold else 400,
            italic=bool(face.style_flags & freetype.FT_STYLE_FLAG_ITALIC),
        )

    def about(self) -> About:
        """Only a PostScript font has these facts."""
        info, handle = _PostScriptInfo(), self._face._FT_Face
        if freetype.raw.FT_Get_PS_Font_Info(handle, ctypes.byref(info)):
            return About()
        version, notice = ((text or b"").decode("latin-1") for text in (info.version, info.notice))
        flags = freetype.raw.FT_Get_FSType_Flags(handle) & 0xFFFF  # 0 also where there are none
        return About(
            version=version_in(version),
            licence=read_licence("", "", " ".join(notice.split())),
            embedding=embedding_of(flags) if flags else "",
        )

    def characters(self) -> Set[int]:
        return self._characters

    def features(self) -> frozenset[str]:
        return frozenset()

    @cached_property
    def _characters(self) -> Set[int]:
        codes = (code for code, glyph in self._face.get_chars() if glyph)
        return frozenset(c for c in codes if self._unicode or self.symbolic or c < _ASCII_END)

    def _load(self, character: str, flags: int) -> bool:
        glyph = self._face.get_char_index(ord(character))
        try:
            self._face.load_glyph(glyph, flags)
        except freetype.FT_Exception:
            return False  # one damaged glyph leaves the others usable
        return bool(glyph)


class OutlineFace(FreeTypeFace):
    def box(self, character: str) -> Box | None:
        if not self._load(character, _UNSCALED):
            return None
        metrics, em = self._face.glyph.metrics, self._face.units_per_EM
        if not (metrics.width and metrics.height):
            return None
        left, top = metrics.horiBearingX / em, metrics.horiBearingY / em
        right, bottom = left + metrics.width / em, top - metrics.height / em
        return Box(left, bottom, right, top, metrics.horiAdvance / em)

    def advance(self, text: str) -> float:
        em = self._face.units_per_EM
        return sum(
            self._face.glyph.metrics.horiAdvance / em if self._load(c, _UNSCALED) else SPACE
            for c in text
        )

    def draw(
        self,
        text: str,
        size: float,
        shape: tuple[int, int],
        origin: tuple[float, float],
        tracking: float = 0,
    ) -> Ink:
        ink, (x, baseline) = np.zeros(shape, np.uint8), origin
        self._face.set_char_size(round(size * 64))
        for character in text:
            if x > shape[1] + size:
                break
            shift = freetype.Vector(round(x % 1 * 64), -round(baseline % 1 * 64))
            self._face.set_transform(_IDENTITY, shift)
            if self._load(character, _UNHINTED):
                glyph = self._face.glyph
                left, top = int(x // 1) + glyph.bitmap_left, int(baseline) - glyph.bitmap_top
                stamp(ink, _pixels(glyph.bitmap), left, top)
                x += glyph.advance.x / 64 + tracking * size
            else:
                x += SPACE * size
        return ink


def tidy_names(family: str, style: str, postscript_name: str) -> tuple[str, str]:
    """Many Type 1 fonts give their style in the family's name, or only in the PostScript name."""
    stem, _, suffix = postscript_name.partition("-")
    said = typed_name(f"{family} {style}")
    if suffix and (family == postscript_name or not family):
        return stem, suffix
    if not suffix and stem[-1:].isdigit():
        style = style if stem[-1] in said else f"{style} {stem}"  # the design size
    elif family and typed_name(postscript_name) != said:
        suffix = re.sub("It$", "Italic", suffix or stem.partition(family.replace(" ", ""))[2])
        # "Bold" often stands for the bold italic too.
        fuller = style in _PLAIN or typed_name(style) in typed_name(suffix)
        if suffix and fuller and typed_name(suffix) not in said:
            return family, suffix
    family, more = split_style(family or stem)
    return family, more if more and style in ("Regular", more) else f"{more} {style}".strip()


def stamp(ink: Ink, pixels: Ink, left: int, top: int) -> None:
    rows, columns = pixels.shape
    window = ink[max(top, 0) : max(top + rows, 0), max(left, 0) : max(left + columns, 0)]
    visible = pixels[max(-top, 0) :, max(-left, 0) :][: window.shape[0], : window.shape[1]]
    np.maximum(window, visible, out=window)


def _pixels(bitmap: freetype.Bitmap) -> Ink:
    # `Bitmap.buffer` builds a list a pixel at a time.
    data = ctypes.string_at(bitmap._FT_Bitmap.buffer, bitmap.rows * bitmap.pitch)
    return np.frombuffer(data, np.uint8).reshape(bitmap.rows, bitmap.pitch)[:, : bitmap.width]
