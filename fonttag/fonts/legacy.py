"""Type 1, Mac resource and bitmap fonts, which FreeType reads and HarfBuzz does not."""

import ctypes
import io
from collections.abc import Iterator, Set

import freetype
import numpy as np

from fonttag.fonts.typeface import Box, Declared, Ink, Typeface

_UNSCALED = freetype.FT_LOAD_NO_SCALE
_UNHINTED = freetype.FT_LOAD_NO_HINTING | freetype.FT_LOAD_NO_BITMAP | freetype.FT_LOAD_RENDER
_IDENTITY = freetype.Matrix(0x10000, 0, 0, 0x10000)
_SPACE = 0.3


def open_legacy(data: bytes) -> Iterator["LegacyFace"]:
    first = freetype.Face(io.BytesIO(data))
    yield LegacyFace(first, 0)
    for index in range(1, first.num_faces):
        yield LegacyFace(freetype.Face(io.BytesIO(data), index), index)


class LegacyFace(Typeface):
    """These formats have no shaping: a character is one glyph."""

    def __init__(self, face: freetype.Face, index: int) -> None:
        self.index, self.axes, self._face = index, {}, face

    def declared(self) -> Declared:
        face = self._face
        family, style, postscript_name = (
            (name or b"").decode("latin-1").strip()
            for name in (face.family_name, face.style_name, face.postscript_name)
        )
        return Declared(
            family=family or postscript_name,
            style=style,
            postscript_name=postscript_name,
            weight=700 if face.style_flags & freetype.FT_STYLE_FLAG_BOLD else 400,
            italic=bool(face.style_flags & freetype.FT_STYLE_FLAG_ITALIC),
        )

    def characters(self) -> Set[int]:
        return frozenset(code for code, glyph in self._face.get_chars() if glyph)

    def features(self) -> frozenset[str]:
        return frozenset()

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
            self._face.glyph.metrics.horiAdvance / em if self._load(c, _UNSCALED) else _SPACE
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
                _stamp(ink, glyph.bitmap, left, top)
                x += glyph.advance.x / 64 + tracking * size
            else:
                x += _SPACE * size
        return ink

    def _load(self, character: str, flags: int) -> bool:
        glyph = self._face.get_char_index(ord(character))
        try:
            self._face.load_glyph(glyph, flags)
        except freetype.FT_Exception:
            return False  # one damaged glyph leaves the others usable
        return bool(glyph)


def _stamp(ink: Ink, bitmap: freetype.Bitmap, left: int, top: int) -> None:
    window = ink[
        max(top, 0) : max(top + bitmap.rows, 0), max(left, 0) : max(left + bitmap.width, 0)
    ]
    if window.size:
        # `Bitmap.buffer` builds a list a pixel at a time.
        data = ctypes.string_at(bitmap._FT_Bitmap.buffer, bitmap.rows * bitmap.pitch)
        pixels = np.frombuffer(data, np.uint8).reshape(bitmap.rows, -1)
        visible = pixels[max(-top, 0) :, max(-left, 0) :][: window.shape[0], : window.shape[1]]
        np.maximum(window, visible, out=window)
