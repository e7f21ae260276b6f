"""The pictures that both kinds of sheet are made of."""

import io

from PIL import Image

from fonttag.errors import FontError
from fonttag.faces.face import Face
from fonttag.output.samples.pairs import draw_match

SCALE = 2
"""Pixels of a picture for each pixel of the layout, so that it is sharp on a dense screen."""
WIDTH = 800
_SIZE = 44
_TALLEST_PICTURE = 160


def sample_picture(face: Face, text: str | None) -> Image.Image | None:
    """Black on white. None when the font can no longer be drawn."""
    try:
        return Image.fromarray(255 - draw_match(face, text, _SIZE * SCALE, WIDTH * SCALE))
    except FontError:
        return None


def fitted(picture: Image.Image) -> Image.Image:
    """A new picture of the sheet's size, without the metadata of the person's photo."""
    factor = SCALE * min(WIDTH / picture.width, _TALLEST_PICTURE / picture.height, 1)
    size = (max(round(picture.width * factor), 1), max(round(picture.height * factor), 1))
    resized = picture.convert("RGB").resize(size, Image.Resampling.LANCZOS)
    return Image.frombytes("RGB", size, resized.tobytes())


def png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
