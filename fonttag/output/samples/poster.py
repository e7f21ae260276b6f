"""A sheet as one picture."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from PIL import Image, ImageDraw, ImageFont

from fonttag.output.samples.pictures import SCALE, WIDTH, fitted, png, sample_picture
from fonttag.output.samples.section import Section

_MARGIN = 32
_INK, _GREY, _RULE = "#1b1b1b", "#666666", "#e2e2e2"
_NOTE_COLUMNS = 115


def render(sections: Sequence[Section]) -> bytes:
    bands = [_gap(_MARGIN)]
    for section in sections:
        bands += [*chain.from_iterable(blocks(section)), _gap(_MARGIN)]
    size = ((WIDTH + 2 * _MARGIN) * SCALE, sum(band.height for band in bands))
    sheet = Image.new("RGB" if any(section.picture for section in sections) else "L", size, "white")
    top = 0
    for band in bands:
        sheet.paste(band, (_MARGIN * SCALE, top))
        top += band.height
    return png(sheet)


def blocks(section: Section) -> Iterator[list[Image.Image]]:
    """The heading and each match, as bands that belong on one page."""
    yield list(_heading(section))
    for number, match in enumerate(section.matches, 1):
        yield [
            Image.new("L", (WIDTH * SCALE, SCALE), _RULE),
            _gap(8),
            _caption(f"{number}   {match.family}  {match.style}", 15, _INK, aside=match.why),
            _gap(8),
            sample_picture(match, section.text) or _caption("cannot be drawn", 15, _GREY),
            _gap(16),
        ]


def _heading(section: Section) -> Iterator[Image.Image]:
    yield _caption(section.title, 24, _INK)
    for note in section.notes:
        yield from (_caption(line, 13, _GREY) for line in textwrap.wrap(note, _NOTE_COLUMNS))
    if section.picture:
        yield fitted(section.picture)
    yield _gap(16)


def _gap(height: int) -> Image.Image:
    return Image.new("L", (1, height * SCALE), "white")


def _caption(text: str, size: int, colour: str, aside: str = "") -> Image.Image:
    band = Image.new("L", (WIDTH * SCALE, size * SCALE * 3 // 2), "white")
    pen, baseline = ImageDraw.Draw(band), size * SCALE
    text, aside = (" ".join(part.split()) for part in (text, aside))
    pen.text((0, baseline), text, colour, _font(size), anchor="ls")
    room = band.width - _font(size).getlength(text + "   ")
    while aside and _font(12).getlength(aside) > room:
        aside = aside.rpartition(" · ")[0]
    pen.text((band.width, baseline), aside, _GREY, _font(12), anchor="rs")
    return band


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font has little but ASCII, so one that each system has comes first."""
    for name in ("DejaVuSans.ttf", "NotoSans-Regular.ttf", "segoeui.ttf", "Helvetica.ttc"):
        try:
            return ImageFont.truetype(name, size * SCALE)
        except OSError:
            continue
    return ImageFont.load_default(size * SCALE)
