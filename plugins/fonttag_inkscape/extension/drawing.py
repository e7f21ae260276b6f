"""The open drawing: read the selected text, give it a font, or place samples."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import inkex

from .css import CssFont, declarations, with_font
from .emphasis import Body

Element = Any

SAMPLE_PIXELS = 40
CAPTION_PIXELS = 12
_BLOCKS = ("{*}text", "{*}flowRoot")
_SPANS = ("{*}tspan", "{*}textPath", "{*}tref", "{*}a", "{*}flowDiv", "{*}flowPara", "{*}flowSpan")
_NOTES = ("title", "desc", "metadata")
_IMPORTANT_FONT = re.compile(r"font[-a-z]*\s*:[^;}]*!\s*important")


class Drawing:
    def __init__(self, svg: Element, selection: Iterable[Element]) -> None:
        self._svg = svg
        self._fonts: dict[Element, CssFont] = {None: CssFont("")}
        self.texts = list(dict.fromkeys(text for top in selection for text in _texts(top)))

    def words(self) -> str:
        """What the selected text says, on one line."""
        return " ".join(" ".join(map(_words, self.texts)).split())

    def font(self) -> CssFont | None:
        """The font of the selection's first letter."""
        spans = (span for text in self.texts for span in text.iter(*_BLOCKS, *_SPANS))
        first = next((span for span in spans if (span.text or "").strip()), None)
        return None if first is None else self._font_of(first)

    def apply(self, font: CssFont, slanting: Mapping[str, float]) -> None:
        """A span's own font wins over its parent's, so each is given a face of the new family."""
        restyled: dict[Element, CssFont] = {}
        for text in self.texts:
            spans = {span: self._font_of(span) for span in text.iter(*_BLOCKS, *_SPANS)}
            body = Body.of(spans[text], [(old, _letters(span)) for span, old in spans.items()])
            restyled |= {span: body.carry(old, font, slanting) for span, old in spans.items()}
            if not _letters(text):
                restyled[text] = font
        self._restyle(restyled)

    def place(self, fonts: Sequence[tuple[str, CssFont]], words: str) -> None:
        """Set the words in each font, mid-page. Several are stacked, each under its name."""
        layer = self._svg.get_current_layer()
        size, small = map(self._svg.viewport_to_unit, (SAMPLE_PIXELS, CAPTION_PIXELS))
        if len(fonts) > 1:
            layer = layer.add(inkex.Group.new("Font shortlist"))
        x, middle = self._svg.get_page_bbox().center + inkex.Vector2d(*self._svg.get_viewbox()[:2])
        for number, (name, font) in enumerate(fonts):
            y = middle + (number - (len(fonts) - 1) / 2) * size * 2.2
            if len(fonts) > 1:
                _add_text(layer, name, (x, y - size * 1.1), small, "fill:#777")
            self._restyle({_add_text(layer, words, (x, y), size, "fill:#000"): font})

    def _font_of(self, element: Element) -> CssFont:
        if element not in self._fonts:
            # inkex's cascade drops values that it does not know, such as "bolder".
            own = declarations(element.attrib.get("style", ""))
            declared = {**element.attrib, **element.cascaded_style(), **own}
            self._fonts[element] = self._font_of(element.getparent()).under(declared)
        return self._fonts[element]

    def _restyle(self, fonts: Mapping[Element, CssFont]) -> None:
        sheets = "".join(sheet.text or "" for sheet in self._svg.iter("{*}style"))
        important = bool(_IMPORTANT_FONT.search(sheets))
        for element, font in fonts.items():
            attributes = element.attrib  # inkex's own style object drops what it cannot parse
            for name in font.properties().keys() & attributes.keys():
                del attributes[name]
            attributes["style"] = with_font(attributes.get("style", ""), font, important=important)


def _texts(selected: Element) -> list[Element]:
    """The text objects in a selected object, or the one that a selected span is part of."""
    return [*selected.iter(*_BLOCKS), *selected.iterancestors(*_BLOCKS)]


def _letters(span: Element) -> int:
    """How many it holds itself, outside its children."""
    return sum(map(len, "".join([span.text or "", *(each.tail or "" for each in span)]).split()))


def _words(element: Element) -> str:
    if not isinstance(element.tag, str) or element.TAG in _NOTES:
        return ""
    starts_line = element.TAG == "flowPara" or "y" in element.attrib or element.get("sodipodi:role")
    inner = "".join(_words(child) + (child.tail or "") for child in element)
    return f"{' ' if starts_line else ''}{element.text or ''}{inner}"


def _add_text(
    parent: Element, words: str, place: tuple[float, float], size: float, paint: str
) -> Element:
    text = parent.add(inkex.TextElement(x=f"{place[0]:g}", y=f"{place[1]:g}"))
    text.text = words
    text.attrib["style"] = f"font-size:{size:g}px;font-family:sans-serif;text-anchor:middle;{paint}"
    text.transform = -parent.composed_transform()
    return text
