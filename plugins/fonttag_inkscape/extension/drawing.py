"""The open drawing: read the selected text, give it a font, or place samples."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import inkex

from .css import STRETCHES, CssFont, with_font

Element = Any

SAMPLE_PIXELS = 40
CAPTION_PIXELS = 12
_BLOCKS = ("{*}text", "{*}flowRoot")
_SPANS = ("{*}tspan", "{*}textPath", "{*}tref", "{*}a", "{*}flowDiv", "{*}flowPara", "{*}flowSpan")
_NOTES = ("title", "desc", "metadata")
_IMPORTANT_FONT = re.compile(r"font[-a-z]*\s*:[^;}]*!\s*important")
_VARIATION = re.compile(r"""["'](\w{4})["']\s+(-?\d+\.?\d*)""")


class Drawing:
    def __init__(self, svg: Element, selection: Iterable[Element]) -> None:
        self._svg = svg
        self.texts = list(dict.fromkeys(text for top in selection for text in _texts(top)))

    def words(self) -> str:
        """What the selected text says, on one line."""
        return " ".join(" ".join(map(_words, self.texts)).split())

    def font(self) -> CssFont | None:
        """The font of the selection's first letter."""
        spans = (span for text in self.texts for span in text.iter(*_BLOCKS, *_SPANS))
        first = next((span for span in spans if (span.text or "").strip()), None)
        if first is None:
            return None
        style = first.specified_style()
        weight, stretch = style.get("font-weight", ""), style.get("font-stretch")
        variations = _VARIATION.findall(style.get("font-variation-settings", ""))
        return CssFont(
            family=style.get("font-family", "").split(",")[0].strip("'\" "),
            weight=int(weight) if weight.isdecimal() else 700 if "bold" in weight else 400,
            style="italic" if style.get("font-style") in ("italic", "oblique") else "normal",
            stretch=stretch if stretch in STRETCHES else "normal",
            axes={axis: float(value) for axis, value in variations},
        )

    def apply(self, font: CssFont) -> None:
        """A span's own font wins over its parent's, so each one is given the new font."""
        for text in self.texts:
            self._restyle(text.iter(*_BLOCKS, *_SPANS), font)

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
            self._restyle([_add_text(layer, words, (x, y), size, "fill:#000")], font)

    def _restyle(self, elements: Iterable[Element], font: CssFont) -> None:
        sheets = "".join(sheet.text or "" for sheet in self._svg.iter("{*}style"))
        important = bool(_IMPORTANT_FONT.search(sheets))
        for element in elements:
            attributes = element.attrib  # inkex's own style object drops what it cannot parse
            for name in font.properties().keys() & attributes.keys():
                del attributes[name]
            attributes["style"] = with_font(attributes.get("style", ""), font, important=important)


def _texts(selected: Element) -> list[Element]:
    """The text objects in a selected object, or the one that a selected span is part of."""
    return [*selected.iter(*_BLOCKS), *selected.iterancestors(*_BLOCKS)]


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
