"""A face as CSS names it, and how that goes into a `style` attribute."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

PANGO_WEIGHTS = {
    100: "Thin",
    200: "Ultra-Light",
    300: "Light",
    500: "Medium",
    600: "Semi-Bold",
    700: "Bold",
    800: "Ultra-Bold",
    900: "Heavy",
}
STRETCHES = {
    "ultra-condensed": 50,
    "extra-condensed": 63,
    "condensed": 75,
    "semi-condensed": 87,
    "normal": 100,
    "semi-expanded": 113,
    "expanded": 125,
    "extra-expanded": 150,
}
"""The keywords that Inkscape obeys, with fontconfig's width for each."""

_DECLARATION = re.compile(r"""(?:"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\([^)]*\)|[^;])+""")
_SHORTHAND_SIZE = re.compile(
    r"(?:^|\s)(?P<size>[\d.]+(?!deg)[a-z%]+|(?:x+-)?(?:small|large)|medium|smaller|larger)"
    r"(?:\s*/\s*(?P<line>\S+))?\s",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class CssFont:
    family: str
    weight: int = 400
    """A multiple of 100: Inkscape 1.2 draws any other weight as 400."""
    style: str = "normal"
    stretch: str = "normal"
    axes: Mapping[str, float] = field(default_factory=dict)

    def properties(self) -> dict[str, str]:
        """All six are always given, since each one left out would be inherited."""
        variations = ", ".join(f"'{axis}' {value:g}" for axis, value in self.axes.items())
        return {
            "font-family": _quote(self.family),
            "font-weight": {400: "normal", 700: "bold"}.get(self.weight, str(self.weight)),
            "font-style": self.style,
            "font-stretch": self.stretch,
            "font-variation-settings": variations or "normal",
            "-inkscape-font-specification": _quote(self.description()),
        }

    def description(self) -> str:
        """Pango's name for it. The comma stops "Archivo Black" from reading as a weight."""
        traits = [PANGO_WEIGHTS.get(self.weight, "Normal"), self.style, self.stretch]
        style = " ".join(trait.title() for trait in traits if trait.title() != "Normal")
        variations = ",".join(f"{axis}={value:g}" for axis, value in self.axes.items())
        return f"{self.family}, {style or 'Normal'}" + (f" @{variations}" if variations else "")


def with_font(style: str, font: CssFont, *, important: bool = False) -> str:
    """The style with this font in place of its own. Other declarations stay as they are written."""
    properties = font.properties()
    kept = [text for text in _longhands(style) if _name(text) not in properties]
    priority = " !important" if important else ""
    return ";".join([*kept, *(f"{name}:{value}{priority}" for name, value in properties.items())])


def _longhands(style: str) -> Iterator[str]:
    """The declarations, with `font` reduced to the parts that do not choose a face."""
    for declaration in map(str.strip, _DECLARATION.findall(style)):
        value = declaration.partition(":")[2]
        if _name(declaration) == "font" and (found := _SHORTHAND_SIZE.search(value)):
            if "small-caps" in value[: found.start()]:
                yield "font-variant:small-caps"
            yield f"font-size:{found['size']}"
            yield f"line-height:{found['line'] or 'normal'}"
        elif declaration:
            yield declaration


def _name(declaration: str) -> str:
    return declaration.partition(":")[0].strip().lower()


def _quote(text: str) -> str:
    mark = '"' if "'" in text else "'"
    return mark + text.replace("\\", "\\\\").replace(mark, f"\\{mark}") + mark
