"""Pictures in the terminal: real ones where it can show them, else made of characters."""

from __future__ import annotations

import logging
import math
import re
import sys
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from rich.color import Color
from rich.style import Style
from rich.text import Text

from fonttag import Face, FontError, draw_match
from fonttag_cli.console import out, safe

if TYPE_CHECKING:
    from PIL.Image import Image

    from fonttag import Ink

INDENT = 4
_WIDEST = 120
_BRAILLE_BLANK = 0x2800
_BRAILLE_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_BRAILLE_EM = 26
_HALF_INKED, _FAINTEST = 128, 30
_LINES_AN_EM = 2
_SIXEL_COLOUR = re.compile(r"(#\d+);2;\d+;\d+;\d+")


def show_sample(face: Face, text: str | None) -> None:
    try:
        if _graphics():
            _show_drawn_sample(face, text)
        else:
            ink = draw_match(face, text, _BRAILLE_EM, 2 * _columns(), shrink=0.75)
            out.print("\n".join(" " * INDENT + line for line in braille(ink)), soft_wrap=True)
    except FontError as error:
        out.print(" " * INDENT + safe(error), style="dim")


def show_scaled(picture: Image, rows: int) -> None:
    from PIL import ImageOps

    if _graphics():
        width, height = _cell()
        _show_graphic(ImageOps.contain(picture, (_columns() * width, rows * height)))
    elif not out.no_color and out.color_system:
        _show_half_blocks(ImageOps.contain(picture.convert("RGB"), (_columns(), 2 * rows)))


def braille(ink: Ink) -> list[str]:
    """Two by four pixels in each character: the finest grid that every terminal font has."""
    # A hairline fills no pixel by half, so the darkest pixel across a stroke counts too.
    around = np.pad(ink, 1)
    crests = (ink > around[:-2, 1:-1]) & (ink >= around[2:, 1:-1])
    crests |= (ink > around[1:-1, :-2]) & (ink >= around[1:-1, 2:])
    dots = (ink >= _HALF_INKED) | (crests & (ink >= _FAINTEST))
    dots = np.pad(dots, [(0, -len(dots) % 4), (0, -dots.shape[1] % 2)])
    cells = np.einsum("rycx,yx->rc", dots.reshape(len(dots) // 4, 4, -1, 2), _BRAILLE_DOTS)
    lines = ("".join(chr(_BRAILLE_BLANK + cell) if cell else " " for cell in row) for row in cells)
    return [line.rstrip() for line in lines]


def _columns() -> int:
    return max(min(out.width, _WIDEST) - INDENT, 8)


@cache
def _graphics() -> Any:
    """The renderable for this terminal's Sixel or Kitty graphics, or None."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return None  # the terminal is asked, and answers on stdin
    logging.getLogger("textual_image").setLevel(logging.ERROR)
    from textual_image import renderable

    can_show = renderable.Image in (renderable.SixelImage, renderable.TGPImage)
    return renderable.Image if can_show else None


def _cell() -> tuple[int, int]:
    from textual_image.renderable.sixel import get_cell_size  # type: ignore[attr-defined]

    return get_cell_size()


def _show_drawn_sample(face: Face, text: str | None) -> None:
    """Black on a white card, which reads on any background."""
    from PIL import Image, ImageOps

    width, height = _cell()
    ink = draw_match(face, text, _LINES_AN_EM * height, (_columns() - 2) * width)
    card = Image.new("L", (_columns() * width, len(ink) + height // 2), "white")
    card.paste(ImageOps.invert(Image.fromarray(ink)), (width, height // 4))
    _show_graphic(card)


def _show_graphic(picture: Image) -> None:
    """The picture is padded to whole cells, so that the terminal does not stretch it."""
    from PIL import Image

    width, height = _cell()
    columns, rows = math.ceil(picture.width / width), math.ceil(picture.height / height)
    padded = Image.new("RGB", (columns * width, rows * height), "white")
    padded.paste(picture, (0, (padded.height - picture.height) // 2))
    with out.capture() as drawn:
        out.print(_graphics()(padded, columns, rows))
    # In xterm, defining a colour does not select it.
    print(_SIXEL_COLOUR.sub(r"\g<0>\1", drawn.get()), end="", flush=True)


def _show_half_blocks(picture: Image) -> None:
    pixels = np.pad(np.asarray(picture), [(0, picture.height % 2), (0, 0), (0, 0)], "edge")
    for upper, lower in zip(pixels[::2].tolist(), pixels[1::2].tolist(), strict=True):
        line = Text(" " * INDENT)
        for top, bottom in zip(upper, lower, strict=True):
            line.append("▀", Style(color=Color.from_rgb(*top), bgcolor=Color.from_rgb(*bottom)))
        out.print(line, soft_wrap=True)
