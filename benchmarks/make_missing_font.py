"""Write the gallery's last resort: a font that draws an empty box for every character.

With it behind each specimen's font, a browser never borrows a letter from some other font.

    python benchmarks/make_missing_font.py plugins/fonttag_gallery/page/missing.ttf
"""

import sys

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

BOX = [[(70, 0), (70, 660), (490, 660), (490, 0)], [(95, 25), (465, 25), (465, 635), (95, 635)]]
WIDTHS = {".notdef": 560, "box": 560, "space": 250}


def outline(contours: list[list[tuple[int, int]]]) -> object:
    pen = TTGlyphPen(None)
    for first, *others in contours:
        pen.moveTo(first)
        for point in others:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def main(path: str) -> None:
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(WIDTHS))
    builder.setupCharacterMap({0x20: "space"})
    builder.setupGlyf({name: outline([] if name == "space" else BOX) for name in WIDTHS})
    builder.setupHorizontalMetrics({name: (width, 70) for name, width in WIDTHS.items()})
    builder.setupHorizontalHeader(ascent=950, descent=-300)
    builder.setupNameTable({"familyName": "Missing", "styleName": "Regular"}, mac=False)
    builder.setupOS2(usWinAscent=950, usWinDescent=300)
    builder.setupPost()
    everything = CmapSubtable.newSubtable(13)  # this format gives a whole range one glyph
    everything.platformID, everything.platEncID, everything.language = 3, 10, 0
    everything.cmap = dict.fromkeys(range(0x21, 0x110000), "box")
    everything.cmap |= dict.fromkeys([0x20, 0xA0], "space")
    builder.font["cmap"].tables = [everything]
    builder.save(path)


if __name__ == "__main__":
    main(sys.argv[1])
