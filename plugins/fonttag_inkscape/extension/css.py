"""A face as CSS names it, and how that goes into a `style` attribute."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

BOLDER = 1000
SLANT_AXES = ("slnt", "ital")
PANGO_WEIGHTS = {
    100: "Thin",
    200: "Ultra-Light",
    300: "Light",
    500: "Medium",
    600: "Semi-Bold",
    700: "Bold",
    800: "Ultra-Bold",
    900: "Heavy",
    BOLDER: "Heavy",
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

_WEIGHT_NAMES = {400: "normal", 700: "bold", BOLDER: "bolder"}
_VARIATION = re.compile(r"""["'](\w{4})["']\s+(-?\d+\.?\d*)""")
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

    @property
    def drawn_weight(self) -> float:
        return self.axes.get("wght", self.weight)

    @property
    def slanted(self) -> bool:
        return self.style != "normal" or any(map(self.axes.get, SLANT_AXES))

    def under(self, declared: Mapping[str, str]) -> "CssFont":
        """The font of a child that declares these properties."""
        family = declared.get("font-family", "").split(",")[0].strip("'\" ")
        style, stretch = declared.get("font-style", "").split(" ")[0], declared.get("font-stretch")
        named = {"normal": 400, "bold": 700, "bolder": self.weight + 300, "lighter": 100}
        written = declared.get("font-weight", "")
        weight = int(written) if written.isdecimal() else named.get(written, self.weight)
        axes = dict(self.axes)
        if weight != self.weight:  # what a person made bold is bold, whatever axis it inherits
            axes.pop("wght", None)
        if (variations := declared.get("font-variation-settings", "inherit")) != "inherit":
            axes = {axis: float(value) for axis, value in _VARIATION.findall(variations)}
        return CssFont(
            self.family if family in ("", "inherit") else family,
            weight,
            {"normal": "normal", "italic": "italic", "oblique": "italic"}.get(style, self.style),
            stretch if stretch in STRETCHES else self.stretch,
            axes,
        )

    def properties(self) -> dict[str, str]:
        """All six are always given, since each one left out would be inherited."""
        variations = ", ".join(f"'{axis}' {value:g}" for axis, value in self.axes.items())
        return {
            "font-family": _quote(self.family),
            "font-weight": _WEIGHT_NAMES.get(self.weight, str(self.weight)),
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


def declarations(style: str) -> dict[str, str]:
    return {_name(text): re.split("[:!]", f"{text}:")[1].strip() for text in _longhands(style)}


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
