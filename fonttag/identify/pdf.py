"""The fonts that a PDF names, and pictures of its lettering. This runs in a worker."""

import math
import re
from collections import defaultdict
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
from PIL import ImageChops
from pypdfium2 import raw

from fonttag.identify.cutting import Box, enclosing
from fonttag.identify.documents import Contents, UsedFont
from fonttag.identify.opening import Picture

MOST_PAGES, _MOST_PAGES_RENAMED = 2000, 300
_PIXELS_A_POINT, _MOST_PIXELS, _PAPER = 3.5, 12_000_000, 16
_SUBSET_OR_ENCODING = re.compile(r"^([A-Z]{6}\+)+|-Identity-[HV]$")
_UNSEEN = raw.FPDF_TEXTRENDERMODE_INVISIBLE  # as the text that OCR lays over a scan
_FEWEST_SEGMENTS = 8
_REFUSALS = {
    raw.FPDF_ERR_PASSWORD: "it needs a password",
    raw.FPDF_ERR_SECURITY: "it is encrypted in an unknown way",
}


class Pdf:
    def __init__(self, content: bytes) -> None:
        try:
            self._pdf = pdfium.PdfDocument(content)
        except pdfium.PdfiumError as error:
            raise ValueError(_REFUSALS.get(error.err_code, "it is a damaged PDF")) from None
        if len(self._pdf) > MOST_PAGES:
            raise ValueError(f"it has more than {MOST_PAGES:,} pages")
        self._unnamed = content if len(self._pdf) <= _MOST_PAGES_RENAMED else b""

    def contents(self, text: str) -> Contents:
        fonts: dict[str, UsedFont] = {}
        drawn = []
        for number in range(1, len(self._pdf) + 1):
            with closing(self._pdf[number - 1]) as page:
                by_name = defaultdict(list)
                for each in page.get_objects():
                    by_name[_font_name(each)].append(each)
                rest = list(filter(_may_be_lettering, by_name.pop("", ())))
                is_nameless = any(each.type == raw.FPDF_PAGEOBJ_TEXT for each in rest)
                if self._unnamed and (
                    is_nameless or by_name.keys() & pdfium.PdfFont.STANDARD_FONTS
                ):
                    from fonttag.identify.pdf_names import with_names

                    self._pdf, self._unnamed = pdfium.PdfDocument(with_names(self._unnamed)), b""
                    return self.contents(text)
                if rest:
                    drawn.append(number)
                saying = _font_saying(page, text) if text else None
                for name, texts in by_name.items():
                    font = fonts[name] = fonts.get(name) or _first_use(name, page, texts)
                    font.pages.append(number)
                    font.says_it |= name == saying
        return Contents(list(fonts.values()), drawn)

    def draw(self, number: int, font: str | None) -> Picture | None:
        with closing(self._pdf[number - 1]) as page:
            for each in page.get_objects():
                if each.type != raw.FPDF_PAGEOBJ_FORM and _font_name(each) != (font or ""):
                    raw.FPDFPageObj_SetIsActive(each, False)
                elif font:  # white text has lost its ground
                    raw.FPDFPageObj_SetFillColor(each, 0, 0, 0, 255)
                    raw.FPDFPageObj_SetStrokeColor(each, 0, 0, 0, 255)
            scale = min(_PIXELS_A_POINT, math.sqrt(_MOST_PIXELS / math.prod(page.get_size())))
            pixels = page.render(scale, draw_annots=not font).to_pil().convert("RGB")
        if not (inked := ImageChops.invert(pixels).getbbox()):
            return None
        left, top = (max(edge - _PAPER, 0) for edge in inked[:2])
        right, bottom = map(min, (edge + _PAPER for edge in inked[2:]), pixels.size)
        origin = left / scale, top / scale
        return Picture(pixels.crop((left, top, right, bottom)), origin, 1 / scale, number)


def _font_name(thing: Any) -> str:
    """Empty for all but the visible text of a font with a name. Type 3 fonts often have none."""
    if thing.type != raw.FPDF_PAGEOBJ_TEXT or raw.FPDFTextObj_GetTextRenderMode(thing) == _UNSEEN:
        return ""
    return _SUBSET_OR_ENCODING.sub("", thing.get_font().get_base_name())


def _may_be_lettering(thing: Any) -> bool:
    """Rules and boxes are not."""
    if thing.type == raw.FPDF_PAGEOBJ_PATH:
        return bool(raw.FPDFPath_CountSegments(thing) >= _FEWEST_SEGMENTS)
    return thing.type in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_TEXT)


def _font_saying(page: Any, text: str) -> str | None:
    words = page.get_textpage()
    found = words.search(text).get_next()
    thing = found and words.get_textobj(found[0])
    return _font_name(thing) if thing else None


def _first_use(name: str, page: Any, texts: list[Any]) -> UsedFont:
    sizes = [_size(each) for each in texts]
    largest = max(sizes)
    box = enclosing(_box(page, t) for t, size in zip(texts, sizes, strict=True) if size == largest)
    return UsedFont(name, box, [], largest, texts[0].get_font().is_embedded)


def _to_page(thing: Any) -> Any:
    """From the coordinates of the form that holds it."""
    form = thing.container
    return form.get_matrix().multiply(_to_page(form)) if form else pdfium.PdfMatrix()


def _size(text: Any) -> float:
    matrix = text.get_matrix().multiply(_to_page(text))
    return round(float(abs(text.get_font_size()) * math.hypot(matrix.c, matrix.d)), 1)


def _box(page: Any, text: Any) -> Box:
    """In points from the top left corner, as a viewer shows the page."""
    left, bottom, right, top = _to_page(text).on_rect(*text.get_bounds())
    shown = pdfium.PdfPosConv(page, (0, 0, *map(round, page.get_size()), 0))
    corners = shown.to_bitmap(left, top), shown.to_bitmap(right, bottom)
    return enclosing((x, y, 0, 0) for x, y in corners)
