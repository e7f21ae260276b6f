"""Tiny fonts, built on the spot. Letters are frames and bars whose proportions can be set."""

import io
import string

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from fontTools.ttLib.tables.TupleVariation import TupleVariation

ASCII = string.ascii_letters + string.digits + string.punctuation
INSTANCES = {"Thin": 100, "Regular": 400, "Bold": 700}


def stem_of(weight):
    """The stem of a variable font's instance, for building its static twin."""
    return 20 + (weight - 100) // 5


def build_font(
    family="Test Sans",
    style="Regular",
    *,
    stem=80,
    width=600,
    x_height=500,
    slant=0.0,
    characters=ASCII,
    blank="",
    narrow="",
    cff=False,
    weight_class=400,
    version=1.0,
    features="",
    names=None,
    embedding=0,
):
    """A TTFont. `blank` characters map to glyphs without ink; `features` is feature-file code.

    `narrow` characters have a shorter advance. `names` maps a name ID, or that and a Windows
    language, to its text. The glyph of a character is named like uni0041.
    """
    glyphs = {c: f"uni{ord(c):04X}" for c in dict.fromkeys(" " + characters + blank)}
    shapes = {".notdef": _letter("H", stem, width, x_height, 0)}
    for c, name in glyphs.items():
        shapes[name] = [] if c in " " + blank else _letter(c, stem, width, x_height, slant)
    builder = FontBuilder(1000, isTTF=not cff)
    builder.setupGlyphOrder(list(shapes))
    builder.setupCharacterMap({ord(c): name for c, name in glyphs.items()})
    postscript_name = "".join(c for c in f"{family}-{style}" if c in ASCII[:62] + "-")
    if cff:
        pens = {n: _drawn(T2CharStringPen(width, None), shape) for n, shape in shapes.items()}
        builder.setupCFF(postscript_name, {}, {n: p.getCharString() for n, p in pens.items()}, {})
    else:
        builder.setupGlyf({n: _drawn(TTGlyphPen(None), s).glyph() for n, s in shapes.items()})
    lefts = {n: min((x for c in shape for x, _ in c), default=0) for n, shape in shapes.items()}
    short = {glyphs[c]: width - 50 for c in narrow if c in glyphs}
    builder.setupHorizontalMetrics(
        {name: (short.get(name, width), left) for name, left in lefts.items()}
    )
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    named = {"familyName": family, "styleName": style, "psName": postscript_name}
    named |= {"fullName": f"{family} {style}", "version": f"Version {version:.3f}"}
    builder.setupNameTable(named if family else {}, mac=False)
    for key, text in (names or {}).items():
        name_id, language = key if isinstance(key, tuple) else (key, 0x409)
        builder.font["name"].setName(text, name_id, 3, 1, language)
    builder.setupOS2(usWeightClass=weight_class, fsType=embedding, fsSelection=1 if slant else 0)
    builder.setupPost(italicAngle=-12 if slant else 0)
    builder.updateHead(fontRevision=version, macStyle=2 if slant else 0)
    if features:
        builder.addOpenTypeFeatures(features)
    return builder.font


def build_variable_font(family="Test Variable", instances=None, axes=None, **options):
    """A weight axis from 100, the default, to 900. `instances` holds (style, weight) pairs.

    `axes` maps further tags to (minimum, default, maximum). Only `wdth` changes the glyphs.
    """
    font = build_font(f"{family} Thin", stem=stem_of(100), weight_class=100, **options)
    font["name"].setName(family, 16, 3, 1, 0x409)
    font["name"].setName("Thin", 17, 3, 1, 0x409)
    heavy = build_font(stem=stem_of(900), **options)["glyf"]
    builder = FontBuilder(font=font)
    pairs = INSTANCES.items() if instances is None else instances
    axes = {"wght": (100, 100, 900)} | (axes or {})
    usual = {tag: default for tag, (_, default, _) in axes.items()}
    named = [{"stylename": style, "location": usual | {"wght": weight}} for style, weight in pairs]
    builder.setupFvar([(tag, *ends, tag) for tag, ends in axes.items()], named)
    variations = {}
    for name in font.getGlyphOrder():
        if font["glyf"][name].numberOfContours:
            deltas = list(heavy[name].coordinates - font["glyf"][name].coordinates)
            variations[name] = [TupleVariation({"wght": (0, 1, 1)}, deltas + [(0, 0)] * 4)]
            if "wdth" in axes:
                least, default, most = axes["wdth"]
                xs = [x for x, _ in font["glyf"][name].coordinates]
                xs += [0, font["hmtx"][name][0], 0, 0]
                for end, side in ((least, (-1, -1, 0)), (most, (0, 1, 1))):
                    moves = [(round(x * (end / default - 1)), 0) for x in xs]
                    variations[name].append(TupleVariation({"wdth": side}, moves))
    builder.setupGvar(variations)
    return font


def save(font, path):
    """Write a TTFont, or a list of them as a collection. A .woff or .woff2 suffix packs it."""
    if isinstance(font, list):
        collection = TTCollection()
        collection.fonts, font = font, collection
    elif path.suffix in (".woff", ".woff2"):
        font.flavor = path.suffix[1:]
    content = io.BytesIO()
    font.save(content)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.getvalue())
    return path


def make_font(path, family="Test Sans", style="Regular", **options):
    """Build a font and write it to `path`, with CFF outlines if that ends in .otf."""
    return save(build_font(family, style, **{"cff": path.suffix == ".otf"} | options), path)


def make_variable_font(path, family="Test Variable", instances=None, **options):
    return save(build_variable_font(family, instances, **options), path)


def _letter(character, stem, width, x_height, slant):
    """Two stems, joined by bars that the code point picks."""
    top = x_height if character.islower() and character not in "bdfhklt" else 700
    foot = -200 if character in "gjpqy" else 0
    left, right, bar = 60, width - 60, stem * 3 // 4
    boxes = [(left, foot, left + stem, top), (right - stem, 0, right, top)]
    heights = [0, (top - bar) // 2, top - bar]
    picks = ord(character) % 7 + 1
    boxes += [(left, y, right, y + bar) for bit, y in enumerate(heights) if picks >> bit & 1]
    corners = [[(a, b), (a, d), (c, d), (c, b)] for a, b, c, d in boxes]
    return [[(round(x + slant * y), y) for x, y in contour] for contour in corners]


def _drawn(pen, contours):
    for first, *rest in contours:
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    return pen
