"""Which of the library's faces Inkscape can use, and the CSS that selects each one exactly."""

from collections.abc import Iterator
from itertools import product

from fonttag import Catalog, Face

from .css import STRETCHES, CssFont
from .fontconfig import Font, Installed, best_match

SLANTS = {"normal": 0, "italic": 100, "oblique": 110}
WEIGHTS = range(100, 1000, 100)
_PANGO_FORMATS = ("TrueType", "CFF")
_WEB_FONTS = (".woff", ".woff2")


class UsableFonts:
    """Faces are known by name, because a sandbox sees the same files under other paths."""

    def __init__(self, installed: Installed) -> None:
        self._installed = installed
        self._fonts: dict[str, list[Font]] = {}

    def has_family(self, family: str) -> bool:
        return bool(self._installed.patterns(family))

    def lacking(self, catalog: Catalog) -> int:
        """How many installed faces the library has neither by their file nor by their name."""
        files, names = set(), set()
        for _, path, _, family, style, _ in catalog.all_copies():
            files.add(path)
            names.add((family, style))
        lacked = set()
        for font in self._installed.outside(files):
            drawable = font.format in _PANGO_FORMATS and not font.file.lower().endswith(_WEB_FONTS)
            its_names = list(zip(font.families, font.styles, strict=False))
            if drawable and its_names and names.isdisjoint(its_names):
                lacked.add(its_names[0])
        return len(lacked)

    def css(self, face: Face) -> CssFont | None:
        """None when the face is not installed, or when every request gets another face instead."""
        for font in self._entries(face):
            for css in _requests(face, font):
                drawn = self.drawn(css)
                if drawn and (drawn.file == font.file if face.axes else _is_face(drawn, face)):
                    return css
        return None

    def drawn(self, css: CssFont) -> Font | None:
        """The font that Inkscape draws for this CSS, unless that is a fallback."""
        if not (fonts := self._family(css.family)):
            return None
        font = best_match(fonts, css.family, css.weight, SLANTS[css.style], STRETCHES[css.stretch])
        return None if font.file.lower().endswith(_WEB_FONTS) else font

    def _entries(self, face: Face) -> list[Font]:
        fonts = self._family(face.family)
        if not face.axes:
            return [font for font in fonts if _is_face(font, face)]
        # A variable font has an entry without a style, and any instance can be drawn from it.
        variable = {font.file for font in fonts if not font.styles}
        named = [font for font in fonts if font.file in variable and _is_face(font, face)]
        return named or [f for f in fonts if not f.styles and bool(f.slant) == face.italic]

    def _family(self, family: str) -> list[Font]:
        if family not in self._fonts:
            fonts = map(Font.read, self._installed.patterns(family))
            self._fonts[family] = [font for font in fonts if font.format in _PANGO_FORMATS]
        return self._fonts[family]


def _is_face(font: Font, face: Face) -> bool:
    """For a font of the face's family. Its legacy style is often just "Regular", so not enough."""
    if face.axes or not face.postscript_name:
        return face.style in font.styles[:1]
    return face.style in font.styles and face.postscript_name == font.postscript_name


def _requests(face: Face, font: Font) -> Iterator[CssFont]:
    """The ways to ask for a font, the plainest first.

    Only its first family name will do. Given a legacy one, Inkscape spaces the text in this font
    and draws the glyphs of a sibling.
    """
    weight, width = font.weight or face.weight, font.width or face.width
    weights = sorted(WEIGHTS, key=lambda other: abs(other - weight))[:2]
    stretches = sorted(STRETCHES, key=lambda name: abs(STRETCHES[name] - width))[:2]
    style = min(SLANTS, key=lambda name: abs(SLANTS[name] - font.slant))
    for css_weight, stretch in product(weights, stretches):
        yield CssFont(font.families[0], css_weight, style, stretch, face.axes)
