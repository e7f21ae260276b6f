"""Open a picture as people have it, and give it upright and opaque."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError
from pillow_heif import register_heif_opener

from fonttag.errors import FonttagError, UsageError
from fonttag.identify.cutting import Box
from fonttag.paths import AnyPath

Source = AnyPath | bytes | BinaryIO

MOST_PIXELS = 120_000_000
MOST_BYTES = 500_000_000
"""Of what has to be held whole: a pipe's content, a PDF or an SVG."""
FORMATS = ("PNG", "JPEG", "HEIF", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
_WORKING_PIXELS = 40_000_000

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class PictureError(FonttagError):
    """A picture cannot be read, or shows no text."""


@dataclass(frozen=True)
class Picture:
    """RGB pixels to work on, and where they lie in what the user gave."""

    pixels: Image.Image
    origin: tuple[float, float] = (0, 0)
    scale: float = 1
    page: int | None = None

    def locate(self, box: Box) -> Box:
        corners = np.array([box[:2], np.add(box[:2], box[2:])]).clip(0, self.pixels.size)
        start, end = (corners * self.scale + self.origin).round().astype(int).tolist()
        return start[0], start[1], end[0] - start[0], end[1] - start[1]


def name_of(source: Source) -> Path:
    """What has no name is called "-"."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return Path(name if isinstance(name, str | os.PathLike) and name != "<stdin>" else "-")


@contextmanager
def opened(source: Source) -> Iterator[BinaryIO]:
    """A file that can be read from its start more than once."""
    name = name_of(source)
    if isinstance(source, str | os.PathLike):
        try:
            file = name.open("rb")
        except OSError as error:
            raise PictureError(f"cannot read {name}: {error.strerror}") from error
        with file:
            yield file if file.seekable() else io.BytesIO(read_whole(file, name))
    else:
        yield io.BytesIO(source if isinstance(source, bytes) else read_whole(source, name))


def read_whole(file: BinaryIO, name: Path) -> bytes:
    if len(content := file.read(MOST_BYTES + 1)) > MOST_BYTES:
        raise PictureError(f"{name} is larger than {MOST_BYTES // 10**6} MB")
    return content


def open_picture(file: BinaryIO, name: Path, crop: Box | None = None) -> Picture:
    too_large = f"{name} has more than {MOST_PIXELS:,} pixels: make it smaller"
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module=r"PIL\.")  # all threads share the filters
            with Image.open(file, formats=FORMATS) as stored:
                if stored.width * stored.height > MOST_PIXELS:
                    raise Image.DecompressionBombError
                picture = ImageOps.exif_transpose(stored)
    except Image.DecompressionBombError as error:
        raise PictureError(too_large) from error
    except UnidentifiedImageError as error:
        kinds = ", ".join(FORMATS)
        raise PictureError(f"{name} is not a picture ({kinds}), a PDF or an SVG") from error
    except Exception as error:  # each of Pillow's decoders fails in ways of its own
        cause = getattr(error, "strerror", None) or str(error).strip()
        raise PictureError(f"cannot read {name}: {cause}") from error
    if crop:
        picture = _cropped(picture, crop, name)
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey to white
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.mode != (mode := "RGBA" if picture.has_transparency_data else "RGB"):
        picture = picture.convert(mode)
    scale = 2 if picture.width * picture.height > _WORKING_PIXELS else 1
    return Picture(opaque(picture.reduce(2) if scale > 1 else picture), (crop or (0, 0))[:2], scale)


def opaque(picture: Image.Image) -> Image.Image:
    """Lay transparent lettering on white, or on black if it is light."""
    if picture.mode != "RGBA":
        return picture
    alpha = picture.getchannel("A")
    is_light = ImageStat.Stat(picture.convert("L"), alpha).mean[0] > 160
    ground = Image.new("RGB", picture.size, "black" if is_light else "white")
    ground.paste(picture, mask=alpha)
    return ground


def _cropped(picture: Image.Image, crop: Box, name: Path) -> Image.Image:
    left, top, width, height = crop
    if min(left, top) < 0 or min(width, height) < 1:
        raise UsageError("a crop is x,y,w,h in pixels: x and y from 0, w and h from 1")
    if left + width > picture.width or top + height > picture.height:
        size = f"{picture.width} × {picture.height}"
        raise PictureError(f"the crop reaches outside {name}, which has {size} pixels")
    return picture.crop((left, top, left + width, top + height))
