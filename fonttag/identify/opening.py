"""Open a picture as people have it, and give it upright and opaque."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from fonttag.errors import FonttagError, UsageError

Crop = tuple[int, int, int, int]
"""Left, top, width and height in pixels of the upright picture."""

MOST_PIXELS = 120_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
_WORKING_PIXELS = 3_000_000


class PictureError(FonttagError):
    """A picture cannot be read, or shows no text."""


def open_picture(path: Path, crop: Crop | None = None) -> Image.Image:
    """An RGB picture of at most three million pixels."""
    too_large = f"{path} has more than {MOST_PIXELS:,} pixels: make it smaller"
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module=r"PIL\.")  # all threads share the filters
            with Image.open(path, formats=FORMATS) as stored:
                if stored.width * stored.height > MOST_PIXELS:
                    raise Image.DecompressionBombError
                if not crop:
                    stored.draft("RGB", _working_size(stored))
                picture = ImageOps.exif_transpose(stored)
    except Image.DecompressionBombError as error:
        raise PictureError(too_large) from error
    except UnidentifiedImageError as error:
        raise PictureError(f"{path} is not a picture ({', '.join(FORMATS)})") from error
    except Exception as error:  # each of Pillow's decoders fails in ways of its own
        cause = getattr(error, "strerror", None) or error
        raise PictureError(f"cannot read {path}: {cause}") from error
    if crop:
        picture = _cropped(picture, crop, path)
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey to white
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    return _opaque(picture.resize(_working_size(picture), reducing_gap=2))


def _working_size(picture: Image.Image) -> tuple[int, int]:
    scale = min((_WORKING_PIXELS / (picture.width * picture.height)) ** 0.5, 1)
    return max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)


def _cropped(picture: Image.Image, crop: Crop, path: Path) -> Image.Image:
    left, top, width, height = crop
    if min(left, top) < 0 or min(width, height) < 1:
        raise UsageError("a crop is x,y,w,h in pixels: x and y from 0, w and h from 1")
    if left + width > picture.width or top + height > picture.height:
        size = f"{picture.width} × {picture.height}"
        raise PictureError(f"the crop reaches outside {path}, which has {size} pixels")
    return picture.crop((left, top, left + width, top + height))


def _opaque(picture: Image.Image) -> Image.Image:
    """Lay transparent lettering on white, or on black if it is light."""
    if picture.mode != "RGBA":
        return picture
    grey, alpha = np.moveaxis(np.asarray(picture.convert("LA"), np.float32), 2, 0)
    is_light = (grey * alpha).sum() > 160 * alpha.sum()
    ground = Image.new("RGBA", picture.size, "black" if is_light else "white")
    return Image.alpha_composite(ground, picture).convert("RGB")
