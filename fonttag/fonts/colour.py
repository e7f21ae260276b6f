"""Colour glyphs as ink. A colour counts by its distance from white paper."""

import io

import numpy as np
import uharfbuzz as hb

from fonttag.fonts.typeface import Ink


def raster_ink(image: hb.RasterImage) -> Ink:
    _, _, width, height, stride = image.extents
    pixels = np.frombuffer(image.buffer, np.uint8).reshape(height, stride)
    if image.format == hb.RasterFormat.A8:
        return pixels[:, :width]
    return _ink(pixels[:, : 4 * width].reshape(height, width, 4))


def png_ink(png: bytes, width: int, height: int) -> Ink:
    """The picture at this size, bottom row first as HarfBuzz draws."""
    from PIL import Image

    picture = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA").convert("RGBa")
    return _ink(np.asarray(picture.resize((width, height))))[::-1]


def _ink(premultiplied: Ink) -> Ink:
    colour, alpha = premultiplied[..., :3], premultiplied[..., 3]
    ink: Ink = alpha - np.minimum(colour.min(axis=2), alpha)
    return ink
