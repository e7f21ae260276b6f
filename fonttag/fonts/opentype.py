"""TrueType, OpenType, collections and web fonts, shaped and drawn by HarfBuzz."""

from collections.abc import Mapping, Sequence, Set
from functools import cached_property

import numpy as np
import uharfbuzz as hb

from fonttag.faces.about import About
from fonttag.fonts.blanks import maybe_blank
from fonttag.fonts.colour import png_ink, raster_ink
from fonttag.fonts.credits import read_about
from fonttag.fonts.instances import instances_of
from fonttag.fonts.naming import (
    FAMILY_NAME_IDS,
    NO_NAME_ID,
    POSTSCRIPT_NAME_ID,
    STYLE_NAME_IDS,
    VERSION_NAME_ID,
    Names,
)
from fonttag.fonts.sfnt import has_symbol_cmap
from fonttag.fonts.typeface import Box, Declared, Ink, Typeface

_SUBPIXELS = 4096
_SIGNS_AT_B_AND_D = {("beta", "delta"), ("a61", "a63")}
_FEWEST_OUTLINE_BYTES = 500


class OpenTypeFont:
    """One font of a file, with all that its variable instances share."""

    def __init__(self, face: hb.Face, index: int = 0) -> None:
        self.face, self.index = face, index
        self.names = Names(face)
        self.name = self.names.first

    @cached_property
    def characters(self) -> Set[int]:
        return frozenset(self.face.unicodes)

    @cached_property
    def features(self) -> frozenset[str]:
        return frozenset(
            feature
            for table in ("GSUB", "GPOS")
            for script, _ in enumerate(self.face.get_table_script_tags(table))
            for feature in self.face.get_language_feature_tags(table, script)
            if feature.isalnum()
        )

    @cached_property
    def painted(self) -> bool:
        face = self.face
        return bool(face.has_color_paint or face.has_color_layers)

    @cached_property
    def pictured(self) -> bool:
        return bool(self.face.has_color_png)

    @cached_property
    def version(self) -> str:
        revision = int.from_bytes(self.face.reference_table("head").data[4:8]) / 0x10000
        return f"{revision:.3f} {self.name(VERSION_NAME_ID)}".strip()

    @cached_property
    def about(self) -> About:
        return read_about(self.face, self.names)

    @cached_property
    def symbolic(self) -> bool:
        """Symbol and Zapf Dingbats, and their copies, put glyphs of other names at the letters."""
        font = hb.Font(self.face)
        names = (font.get_glyph_name(font.get_nominal_glyph(ord(c)) or 0) or "" for c in "bd")
        return has_symbol_cmap(self.face) or tuple(names) in _SIGNS_AT_B_AND_D

    def pixels_only(self) -> bool:
        """Such a font may have an outline table too, with next to nothing in it."""
        tables = self.face.table_tags
        if not ("EBDT" in tables or "bdat" in tables):
            return False
        outlines = sum(len(self.face.reference_table(tag)) for tag in ("glyf", "CFF "))
        return bool(outlines < max(self.face.glyph_count, _FEWEST_OUTLINE_BYTES))

    def typefaces(self) -> list["OpenTypeFace"]:
        if not self.face.axis_infos:
            return [OpenTypeFace(self, {}, self.name(*STYLE_NAME_IDS), POSTSCRIPT_NAME_ID)]
        instances = instances_of(self.face, self.names, self.about.ranges)
        return [OpenTypeFace(self, *instance) for instance in instances]

    def at(self, axes: Mapping[str, float]) -> "OpenTypeFace":
        """The face at these coordinates. An axis left out stays at its default."""
        return OpenTypeFace(self, axes, self.name(*STYLE_NAME_IDS))


class OpenTypeFace(Typeface):
    def __init__(
        self,
        font: OpenTypeFont,
        axes: Mapping[str, float],
        style: str,
        postscript_name_id: int = NO_NAME_ID,
    ) -> None:
        self.index, self.axes, self.symbolic = font.index, axes, font.symbolic
        self._font, self._style, self._postscript_name_id = font, style, postscript_name_id

    @cached_property
    def _instance(self) -> hb.Font:
        instance = hb.Font(self._font.face)
        instance.scale = (_SUBPIXELS, _SUBPIXELS)
        instance.set_variations(dict(self.axes))
        return instance

    def declared(self) -> Declared:
        postscript_name = self._font.name(self._postscript_name_id)
        value = self._instance.get_style_value
        return Declared(
            family=self._font.name(*FAMILY_NAME_IDS, POSTSCRIPT_NAME_ID),
            style=self._style,
            postscript_name=postscript_name,
            weight=value(hb.StyleTag.WEIGHT),
            width=value(hb.StyleTag.WIDTH),
            italic=bool(value(hb.StyleTag.ITALIC) or self.axes.get("slnt")),
            version=self._font.version,
        )

    def about(self) -> About:
        return self._font.about

    def characters(self) -> Set[int]:
        return self._font.characters

    def boxless(self, codes: Sequence[int]) -> list[int]:
        glyphs = [glyph or 0 for glyph in map(self._instance.get_nominal_glyph, codes)]
        inks = zip(codes, glyphs, map(self._instance.get_glyph_extents, glyphs), strict=True)
        return [code for code, glyph, it in inks if not (glyph and it and it.width and it.height)]

    def maybe_blank(self, codes: Sequence[int]) -> Sequence[int]:
        # Other programs draw SVG glyphs, whose outlines may be empty.
        return [] if self._font.face.has_color_svg else maybe_blank(self._font.face, codes)

    def features(self) -> frozenset[str]:
        return self._font.features

    def box(self, character: str) -> Box | None:
        glyph = self._instance.get_nominal_glyph(ord(character))
        extents = self._instance.get_glyph_extents(glyph) if glyph else None
        if not (extents and extents.width and extents.height):
            return None
        left, top, width, height = (value / _SUBPIXELS for value in extents)
        advance = self._instance.get_glyph_h_advance(glyph) / _SUBPIXELS
        return Box(left, top + height, left + width, top, advance)

    def advance(self, text: str) -> float:
        return float(sum(advance for *_, advance in self._shape(text))) / _SUBPIXELS

    def draw(
        self,
        text: str,
        size: float,
        shape: tuple[int, int],
        origin: tuple[float, float],
        tracking: float = 0,
    ) -> Ink:
        rows, columns = shape
        scale, (x, baseline) = size / _SUBPIXELS, origin
        ink = np.zeros(shape, np.uint8)
        for glyph, across, lift, advance in self._shape(text):
            if x > columns + size:
                break
            if glyph:  # a .notdef box says nothing of the font's style
                left, up = x + across * scale, lift * scale - baseline + rows
                self._stamp(ink, glyph, (scale, 0, 0, scale, left, up))
            x += advance * scale + (tracking * size if advance else 0)
        return ink[::-1].copy()

    def _shape(self, text: str) -> list[tuple[int, int, int, int]]:
        """Each glyph with its x offset, y offset and advance."""
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        buffer.language = "en"  # the user's locale must not change the glyphs
        hb.shape(self._instance, buffer)
        placed = list(zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True))
        if text.isascii() and not any(at.x_advance for _, at in placed):
            # A font made to be laid over another has no advances: set its ink side by side.
            inks = ((i.codepoint, self._instance.get_glyph_extents(i.codepoint)) for i, _ in placed)
            return [(glyph, -ink.x_bearing, 0, ink.width) for glyph, ink in inks if ink]
        return [(info.codepoint, at.x_offset, at.y_offset, at.x_advance) for info, at in placed]

    def _stamp(self, ink: Ink, glyph: int, transform: tuple[float, ...]) -> None:
        """Add a glyph to a canvas whose bottom row is first.

        Glyphs are drawn apart, since overlapping ones of opposite direction would cancel.
        """
        rows, columns = ink.shape
        raster = hb.RasterPaint() if self._font.painted else hb.RasterDraw()
        raster.transform = transform
        extents = self._instance.get_glyph_extents(glyph)
        if not (extents and raster.set_glyph_extents(extents)):
            return
        x, y, width, height, _ = raster.extents
        left, bottom = max(x, 0), max(y, 0)
        right, top = min(x + width, columns), min(y + height, rows)
        if left >= right or bottom >= top:
            return
        window = ink[bottom:top, left:right]
        if self._font.pictured and (png := self._instance.get_glyph_color_png(glyph).data):
            whole = png_ink(png, width, height)
            np.maximum(window, whole[bottom - y : top - y, left - x : right - x], out=window)
            return
        raster.extents = hb.RasterExtents(left, bottom, right - left, top - bottom, 0)
        (raster.paint_glyph if self._font.painted else raster.draw_glyph)(self._instance, glyph)
        if image := raster.render():
            np.maximum(window, raster_ink(image), out=window)
