"""The families that an SVG names, and a picture of the rest of it. This runs in a worker.

Nothing that the file refers to is fetched or opened: only what it holds is drawn.
"""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

import cssselect2
import resvg_py
import tinycss2
from PIL import Image

from fonttag.faces.names import typed_name
from fonttag.faces.styles import WEIGHT_NAMES
from fonttag.identify.documents import Contents, UsedFont
from fonttag.identify.opening import MOST_BYTES, Picture, opaque

Style = dict[str, str]

_SIDE = 3000
_NAMESPACE = "http://www.w3.org/2000/svg"
_TEXTS = ("text", "flowRoot", "foreignObject")
_NOT_SHOWN = ("title", "desc", "metadata", "style", "script")
_PROPERTIES = ("font-family", "font-weight", "font-style", "font-size")
_SHORTHAND = re.compile(r"(.*?)(\d[\d.]*(?:[a-z]+|%))(?:\s*/\s*\S+)?\s+(.+)", re.DOTALL)


class Svg:
    def __init__(self, content: bytes) -> None:
        try:
            if content.startswith(b"\x1f\x8b"):
                content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES)
            # Expat loads no outside entity, and refuses those that multiply.
            self._root = ElementTree.fromstring(content.lstrip())
        except (ElementTree.ParseError, OSError, EOFError, LookupError, zlib.error) as error:
            raise ValueError(f"it is no well-formed SVG ({error})") from None
        if _tag(self._root) != "svg":
            raise ValueError("it is XML, but no SVG")
        if self._root.tag == "svg":
            self._root.set("xmlns", _NAMESPACE)
        self._rules = cssselect2.Matcher()
        for sheet in (each.text or "" for each in self._root.iter() if _tag(each) == "style"):
            self._add_rules(sheet)

    def contents(self, text: str) -> Contents:
        root = cssselect2.ElementWrapper.from_xml_root(self._root)
        runs = [(_name(style), style, words) for style, words in self._runs(root, {}, False)]
        self._strip()
        canvas, fonts = (0, 0, *self._canvas()), dict[str, UsedFont]()
        for name, style, words in runs:
            font = fonts.setdefault(name, UsedFont(name, canvas, []))
            font.size = max(font.size, _number(style.get("font-size", "16")))
            font.says_it |= bool(text) and typed_name(text) in typed_name(words)
        return Contents([font for font in fonts.values() if font.name], [1])

    def draw(self, _page: int, _font: None) -> Picture | None:
        width, height = self._canvas()
        if "viewBox" in self._root.attrib:  # so that pixels are in step with its units
            self._root.attrib |= {"width": str(width), "height": str(height)}
        markup = ElementTree.tostring(self._root, "unicode")
        png = resvg_py.svg_to_bytes(
            markup, width=_SIDE, height=_SIDE, dpi=96, skip_system_fonts=True
        )
        pixels = Image.open(io.BytesIO(png)).convert("RGBA")
        return (
            Picture(opaque(pixels), scale=max(width, height) / _SIDE) if pixels.getbbox() else None
        )

    def _add_rules(self, sheet: str) -> None:
        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
            with suppress(cssselect2.SelectorError):
                if rule.type == "qualified-rule":
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        self._rules.add_selector(selector, _declared(rule.content))

    def _runs(self, element: Any, style: Style, in_text: bool) -> Iterator[tuple[Style, str]]:
        """Each piece of text, with the style that it has or inherits."""
        node = element.etree_element
        own = {name: node.get(name) for name in _PROPERTIES if node.get(name)}
        for *_, declared in self._rules.match(element):
            own |= declared
        own |= _declared(node.get("style", ""))
        style = style | {name: value for name, value in own.items() if value != "inherit"}
        in_text |= _tag(node) in _TEXTS
        words = " ".join(filter(None, [node.text, *(child.tail for child in node)]))
        if in_text and words.strip():
            yield style, words
        for child in element.iter_children():
            if child.local_name not in _NOT_SHOWN:
                yield from self._runs(child, style, in_text)

    def _strip(self) -> None:
        """Take out the text, and every link to anything outside."""
        for node in self._root.iter():
            node[:] = [child for child in node if _tag(child) not in _TEXTS]
            for key, link in [each for each in node.items() if each[0].endswith("href")]:
                is_image = _tag(node) in ("image", "feImage")  # whose "#a" could be a file's name
                if not re.match(r"data:image/[\w+]+;base64," if is_image else "#", link):
                    del node.attrib[key]

    def _canvas(self) -> tuple[int, int]:
        """In the units of its viewBox."""
        sides = self._root.get("viewBox", "").replace(",", " ").split()[2:4]
        width, height = sides if len(sides) == 2 else map(self._root.get, ("width", "height"))
        return round(_number(width or "")) or 100, round(_number(height or "")) or 100


def _declared(css: Any) -> Style:
    style = {}
    for each in tinycss2.parse_blocks_contents(css):
        if each.type == "declaration":
            value = tinycss2.serialize(each.value).strip()
            if each.lower_name in _PROPERTIES:
                style[each.lower_name] = value
            elif each.lower_name == "font" and (parts := _SHORTHAND.fullmatch(value)):
                before, size, families = parts.groups()
                style |= zip(_PROPERTIES, (families, before, before, size), strict=True)
    return style


def _name(style: Style) -> str:
    """The first family of the list, with the words for its style that its name lacks."""
    family = style.get("font-family", "").split(",")[0].strip("'\" \n\t")
    weight = style.get("font-weight", "")
    number = 700 if "bold" in weight else round(_number(weight), -2)
    is_sloped = re.search("italic|oblique", style.get("font-style", ""))
    words = [WEIGHT_NAMES.get(number, "") * (number != 400), "Italic" * bool(is_sloped)]
    is_postscript = re.search(r"^\S+-[A-Z]\w*$", family)  # which has its style, in any spelling
    lacking = (word for word in words if word.lower() not in family.lower() and not is_postscript)
    return family and " ".join([family, *lacking])


def _number(text: str) -> float:
    found = re.search(r"\d{1,9}(\.\d+)?", text)
    return float(found[0]) if found else 0


def _tag(node: ElementTree.Element) -> str:
    return node.tag.rpartition("}")[2]
