"""Fonts that hold only pixels. Their largest size is scaled to whatever is asked for."""

import ctypes

import freetype
import numpy as np

from fonttag.fonts.legacy import SPACE, FreeTypeFace, stamp
from fonttag.fonts.typeface import Box, Ink

_BITS = {
    freetype.FT_PIXEL_MODE_MONO: 1,
    freetype.FT_PIXEL_MODE_GRAY2: 2,
    freetype.FT_PIXEL_MODE_GRAY4: 4,
    freetype.FT_PIXEL_MODE_GRAY: 8,
}


class BitmapFace(FreeTypeFace):
    def __init__(self, face: freetype.Face, index: int) -> None:
        super().__init__(face, index)
        heights = [size.y_ppem / 64 or size.height for size in face.available_sizes]
        self._em: float = max(heights)
        face.select_size(heights.index(self._em))

    def box(self, character: str) -> Box | None:
        if not self._load(character, freetype.FT_LOAD_RENDER):
            return None
        glyph, (rows, columns) = self._face.glyph, self._pixels().nonzero()
        if not rows.size:
            return None
        left, right = glyph.bitmap_left + columns.min(), glyph.bitmap_left + columns.max() + 1
        bottom, top = glyph.bitmap_top - rows.max() - 1, glyph.bitmap_top - rows.min()
        return Box(*(float(v) / self._em for v in (left, bottom, right, top, glyph.advance.x / 64)))

    def advance(self, text: str) -> float:
        return sum(map(self._step, text))

    def draw(
        self,
        text: str,
        size: float,
        shape: tuple[int, int],
        origin: tuple[float, float],
        tracking: float = 0,
    ) -> Ink:
        ink, (x, baseline), scale = np.zeros(shape, np.uint8), origin, size / self._em
        for character in text:
            if x > shape[1] + size:
                break
            if self._load(character, freetype.FT_LOAD_RENDER):
                glyph, pixels = self._face.glyph, self._pixels()
                picks = [((np.arange(int(n * scale)) + 0.5) / scale) for n in pixels.shape]
                left, top = x + glyph.bitmap_left * scale, baseline - glyph.bitmap_top * scale
                scaled = pixels[np.ix_(*(pick.astype(int) for pick in picks))]
                stamp(ink, scaled, round(left), round(top))
            x += (self._step(character) + tracking) * size
        return ink

    def _step(self, character: str) -> float:
        loaded = self._load(character, freetype.FT_LOAD_RENDER)
        return float(self._face.glyph.advance.x) / 64 / self._em if loaded else SPACE

    def _pixels(self) -> Ink:
        bitmap = self._face.glyph.bitmap
        bits = _BITS.get(bitmap.pixel_mode)
        if not (bits and bitmap.rows and bitmap.width):
            return np.zeros((0, 0), np.uint8)
        data = ctypes.string_at(bitmap._FT_Bitmap.buffer, bitmap.rows * bitmap.pitch)
        digits = np.unpackbits(np.frombuffer(data, np.uint8)).reshape(bitmap.rows, -1, bits)
        levels = digits[:, : bitmap.width] @ (1 << np.arange(bits)[::-1])
        pixels: Ink = (levels * 255 // (2**bits - 1)).astype(np.uint8)
        return pixels
