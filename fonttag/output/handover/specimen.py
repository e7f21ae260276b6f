"""A collection's specimen. Its samples are pictures, so it holds no font and names no path."""

import io
from collections.abc import Sequence

from PIL import Image

from fonttag.errors import UsageError
from fonttag.faces.face import Face
from fonttag.output.samples import page, poster
from fonttag.output.samples.pictures import SCALE, WIDTH
from fonttag.output.samples.section import Section
from fonttag.search.results import Match

MOST_SAMPLES = 500

_MARGIN = 80 * SCALE
_PAGE_WIDTH = WIDTH * SCALE + 2 * _MARGIN
_A4 = _PAGE_WIDTH, round(_PAGE_WIDTH * 297 / 210)
_DOTS_PER_INCH = _PAGE_WIDTH * 25.4 / 210


class _Shown(Match):
    @property
    def why(self) -> str:
        licence = self.licence.name or "licence not known"
        return " · ".join(filter(None, [licence, self.designer or self.foundry]))


def web_page(title: str, faces: Sequence[Face], text: str | None) -> bytes:
    """With the first MOST_SAMPLES faces: the files beside it are not limited."""
    notes = [f"The first {MOST_SAMPLES} of {len(faces):,} faces."] if faces[MOST_SAMPLES:] else []
    return page.render([_section(title, faces[:MOST_SAMPLES], text, notes)])


def alone(title: str, faces: Sequence[Face], text: str | None, suffix: str) -> bytes:
    if faces[MOST_SAMPLES:]:
        raise UsageError(f"a specimen holds {MOST_SAMPLES} faces, and {title} has {len(faces):,}")
    return _pdf(_section(title, faces, text)) if suffix == ".pdf" else web_page(title, faces, text)


def _section(
    title: str, faces: Sequence[Face], text: str | None, notes: Sequence[str] = ()
) -> Section:
    return Section(title, [_Shown.of(face, 1) for face in faces], text, notes=notes)


def _pdf(section: Section) -> bytes:
    pages, top = list[Image.Image](), _A4[1]
    for bands in poster.blocks(section):
        if top + sum(band.height for band in bands) > _A4[1] - _MARGIN:
            pages.append(Image.new("L", _A4, "white"))
            top = _MARGIN
        for band in bands:
            pages[-1].paste(band, (_MARGIN, top))
            top += band.height
    file, layout = io.BytesIO(), {"resolution": _DOTS_PER_INCH, "quality": 92}
    pages[0].save(
        file, "PDF", save_all=True, append_images=pages[1:], title=section.title, **layout
    )
    return file.getvalue()
