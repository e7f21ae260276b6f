"""Ordinary fonts that break tools, each with its right result."""

import io
import os
import string
import struct
from pathlib import Path

import numpy as np
import pytest
from fontTools.cffLib.CFFToCFF2 import convertCFFToCFF2
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib import newTable
from fontTools.ttLib.tables import sbixGlyph, sbixStrike, ttProgram
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.S_V_G_ import SVGDocument
from fontTools.varLib.instancer import instantiateVariableFont
from PIL import Image

from fontmaker import build_font, build_variable_font, make_font, make_variable_font, save, stem_of
from fonttag.card import Layout
from fonttag.fonts.legacy import tidy_names
from fonttag.specimens.reading import read_file
from systems import LINUX, WINDOWS

pytestmark = pytest.mark.usefixtures("quick")

DEVANAGARI = "".join(map(chr, range(0x915, 0x939)))


def installed(path):
    if not Path(path).exists():
        pytest.skip(f"{path} is not installed")
    return Path(path).absolute()


def specimen(path):
    return read_file(path, Layout(), 100)[0].specimen


def scanned(library, *paths):
    assert library.scan(*paths).skipped == []
    return library.faces()


def with_cmap(font, platform, encoding, codes, format=4):
    table = CmapSubtable.newSubtable(format)
    table.platformID, table.platEncID, table.language, table.cmap = platform, encoding, 0, codes
    font["cmap"].tables = [table]
    return font


def with_raw_table(font, tag, content):
    font[tag] = DefaultTable(tag)
    font[tag].data = content
    return font


def test_a_collection_gives_every_face_with_its_index(library, fonts):
    save([build_font("One"), build_font("Two", stem=150, cff=True)], fonts / "both.ttc")
    assert [(f.family, f.index) for f in scanned(library, fonts)] == [("One", 0), ("Two", 1)]


@pytest.mark.parametrize("name", ["collection.ttf", "FONT.TTF", "font.dat", "font", "a.otf.bak"])
def test_the_format_is_decided_by_content(library, fonts, name):
    save([build_font("One"), build_font("Two")], fonts / name)
    assert len(scanned(library, fonts)) == 2


def test_type_1_is_one_face_with_its_opentype_twin(library):
    paths = [
        installed("/usr/share/fonts/opentype/urw-base35/NimbusRoman-Bold.otf"),
        installed("/usr/share/fonts/X11/Type1/NimbusRoman-Bold.pfb"),
        installed("/usr/share/fonts/type1/urw-base35/NimbusRoman-Bold.t1"),
    ]
    [face] = scanned(library, paths)
    assert (face.name, face.path, set(face.paths)) == ("Nimbus Roman Bold", paths[0], set(paths))


@pytest.mark.parametrize(
    ("declared", "expected"),
    [
        (("Jana", "Regular", "Jana"), ("Jana", "Regular")),
        (("Jana", "Regular", "JanaBoldOblique"), ("Jana", "BoldOblique")),
        (("Old Book", "Bold", "OldBook-Bold"), ("Old Book", "Bold")),
        (("Old Book", "Bold", "OldBook-BoldIt"), ("Old Book", "BoldItalic")),
        (("Old Book", "Normal", "OldBk-Italic"), ("Old Book", "Italic")),
        (("Old Book Light", "Regular", "OldBook-Light"), ("Old Book", "Light")),
        (("Linux Book", "Regular", "LinBook"), ("Linux Book", "Regular")),
        (("Modern", "Medium", "MDR10"), ("Modern", "Medium MDR10")),
    ],
)
def test_a_type_1_style_may_be_only_in_the_postscript_name(declared, expected):
    assert tidy_names(*declared) == expected


def test_a_letter_mapped_to_a_blank_cannot_be_written(library, fonts):
    make_font(fonts / "full.ttf", "Full", characters=string.ascii_letters + "ő")
    make_font(fonts / "trial.ttf", "Trial", characters=string.ascii_letters, blank="ő")
    shaped = "feature ccmp { sub uni0151 by uni006F; } ccmp;"
    make_font(fonts / "shaped.ttf", "Shaped", blank="ő", features=shaped)
    library.scan(fonts)
    assert {m.family for m in library.suggest("", text="Gergő", all=True)} == {"Full", "Shaped"}
    assert len(library.suggest("", text="Anna Gergo", all=True)) == 3


def test_instances_without_names_are_called_by_their_coordinates(library, fonts):
    font = build_variable_font(instances=[("A", 400), ("B", 450), ("C", 700)])
    del font["name"]
    save(font, fonts / "bare.ttf")
    assert [face.style for face in scanned(library, fonts)] == ["Regular", "wght=450", "Bold"]


def test_a_variable_font_is_one_family_beside_its_namesake(library, fonts):
    make_variable_font(fonts / "a.ttf", "Same", [("Light", 300), ("Regular", 400)])
    make_variable_font(fonts / "b.ttf", "Same", [("Regular", 400), ("Bold", 700)], width=900)
    faces, numbers = scanned(library, fonts), library.catalog().family_numbers.tolist()
    families = {(number, face.path.name) for number, face in zip(numbers, faces, strict=True)}
    assert families == {(0, "a.ttf"), (1, "b.ttf")}


def test_a_mac_suitcase_keeps_its_names(library, fonts):
    sfnt = make_font(fonts / "plain.ttf", "Suitcase", "Bold").read_bytes()
    data = struct.pack(">L", len(sfnt)) + sfnt
    types = struct.pack(">H4sHH", 0, b"sfnt", 0, 10) + struct.pack(">hhL4x", 128, -1, 0)
    header = struct.pack(">4L", 256, 256 + len(data), len(data), 28 + len(types))
    directory = header + struct.pack(">8xHH", 28, 28 + len(types)) + types
    (fonts / "old.dfont").write_bytes(header.ljust(256, b"\0") + data + directory)
    assert [face.name for face in scanned(library, fonts / "old.dfont")] == ["Suitcase Bold"]


@pytest.mark.parametrize("suffix", [".woff", ".woff2"])
def test_a_web_font_draws_as_its_source(fonts, suffix):
    plain, packed = (specimen(make_font(fonts / f"a{s}", slant=0.2)) for s in (".ttf", suffix))
    assert np.array_equal(plain.strips, packed.strips)
    assert np.array_equal(plain.measures, packed.measures)


def test_a_variable_font_gives_a_face_for_each_place(library, fonts):
    instances = [("Thin", 100), ("Bold", 700), ("Bold", 710), ("Bold", 700)]
    make_variable_font(fonts / "v.ttf", "Vari", instances)
    faces = scanned(library, fonts)
    assert [(f.name, f.axes["wght"]) for f in faces] == [
        ("Vari Thin", 100),
        ("Vari Bold", 700),
        ("Vari Bold", 710),
    ]
    thin, bold, _ = (face.specimen.strips.sum() for face in read_file(faces[0].path, Layout(), 9))
    assert bold > 3 * thin


def test_a_variable_font_without_instances_gives_each_hundred(library, fonts):
    make_variable_font(fonts / "v.ttf", instances=[])
    assert [face.weight for face in scanned(library, fonts)] == list(range(100, 1000, 100))


def test_cff2_outlines_are_read(library, fonts):
    font = build_font(cff=True)
    convertCFFToCFF2(font)
    named = [{"stylename": "Bold", "location": {"wght": 700}}]
    FontBuilder(font=font).setupFvar([("wght", 100, 400, 900, "Weight")], named)
    assert [f.axes for f in scanned(library, save(font, fonts / "v.otf"))] == [{"wght": 700}]


def test_broken_hinting_does_not_matter(fonts):
    font = build_font()
    font["prep"] = newTable("prep")
    font["prep"].program = ttProgram.Program()
    font["prep"].program.fromBytecode(b"\xb0\x63\x2b")  # calls a function that does not exist
    broken, sound = specimen(save(font, fonts / "a.ttf")), specimen(make_font(fonts / "b.ttf"))
    assert np.array_equal(broken.strips, sound.strips)


@pytest.mark.parametrize("base", [0xF000, 0])
def test_a_symbol_cmap_is_symbols_and_nothing_else(library, fonts, base):
    font = build_font()
    codes = {base + code: name for code, name in font.getBestCmap().items()}
    [face] = scanned(library, save(with_cmap(font, 3, 0, codes), fonts / "signs.ttf"))
    assert face.own_tags == ("symbols",)
    assert face.tags["sans"] == 0


def test_an_icon_font_with_a_bare_alphabet_is_symbols(library, fonts):
    icons = "".join(map(chr, range(0xE000, 0xE200)))
    make_font(fonts / "icons.ttf", "Icons", characters=string.ascii_letters + icons)
    make_font(fonts / "text.ttf", "Text", characters=string.ascii_letters + "äé" + icons)
    assert [face.script for face in scanned(library, fonts)] == ["Zsym", "Latn"]


def test_glyphs_without_the_proportions_of_letters_are_symbols(library, fonts):
    font = build_font()
    for letter in string.ascii_letters:
        font["glyf"][f"uni{ord(letter):04X}"].coordinates.scale((1, 1 + ord(letter) % 3 / 2))
    assert scanned(library, save(font, fonts / "a.ttf"))[0].own_tags == ("symbols",)


@pytest.mark.parametrize("name", ["D050000L.otf", "StandardSymbolsPS.otf"])
def test_dingbats_at_letter_codes_are_symbols(library, name):
    [face] = scanned(library, installed(f"/usr/share/fonts/opentype/urw-base35/{name}"))
    assert face.own_tags == ("symbols",)


@pytest.mark.parametrize(("platform", "encoding", "format"), [(1, 0, 0), (3, 3, 4)])
def test_old_character_maps_are_read(library, fonts, platform, encoding, format):
    font = build_font()
    with_cmap(font, platform, encoding, font.getBestCmap(), format)
    assert [face.script for face in scanned(library, save(font, fonts / "a.ttf"))] == ["Latn"]


def test_a_font_without_latin_is_drawn_from_its_own_script(library, fonts):
    own = make_font(fonts / "deva.ttf", "Deva", characters=DEVANAGARI)
    make_font(fonts / "latin.ttf", "Latin")
    assert [face.script for face in scanned(library, fonts)] == ["Deva", "Latn"]
    assert library.catalog().writes("Ab").tolist() == [False, True]
    font = build_font(characters=DEVANAGARI)
    font["glyf"][".notdef"] = font["glyf"]["uni0020"]
    assert np.array_equal(specimen(own).strips, specimen(save(font, fonts / "b.ttf")).strips)


@pytest.mark.parametrize("blank", ["", string.ascii_lowercase])
def test_capitals_stand_in_for_missing_or_blank_letters(fonts, blank):
    drawn = specimen(make_font(fonts / "a.ttf", characters=string.ascii_uppercase, blank=blank))
    assert drawn.script == "Latn"
    assert all(strip[9:12].any() for strip in drawn.strips)  # ink up at the capitals' height


def test_letters_without_advances_are_set_side_by_side(fonts):
    font = build_font()
    font["hmtx"].metrics = dict.fromkeys(font.getGlyphOrder(), (0, -600))
    assert specimen(save(font, fonts / "overlay.ttf")).strips[:, :, 100:].any()


def test_a_bitmap_font_is_tagged_from_its_pixels(library, fonts):
    glyphs = "".join(
        f"STARTCHAR {c}\nENCODING {ord(c)}\nSWIDTH 750 0\nDWIDTH 6 0\nBBX 5 4 0 0\n"
        f"BITMAP\nF8\n88\n{ord(c) % 32 * 8:02X}\n88\nENDCHAR\n"
        for c in string.ascii_letters
    )
    (fonts / "tiny.bdf").write_text(
        "STARTFONT 2.1\nFONT tiny\nSIZE 8 72 72\nFONTBOUNDINGBOX 5 4 0 0\nSTARTPROPERTIES 4\n"
        'FAMILY_NAME "Tiny"\nPIXEL_SIZE 8\nCHARSET_REGISTRY "ISO10646"\nCHARSET_ENCODING "1"\n'
        f"ENDPROPERTIES\nCHARS 52\n{glyphs}ENDFONT\n"
    )
    assert [(face.family, face.script) for face in scanned(library, fonts)] == [("Tiny", "Latn")]
    assert set(np.unique(specimen(fonts / "tiny.bdf").strips)) == {0, 255}


def test_an_opentype_bitmap_font_is_tagged(library):
    [face] = scanned(library, installed("/usr/share/fonts/opentype/terminus/terminus-bold.otb"))
    assert (face.name, face.script) == ("Terminus Bold", "Latn")


def test_colour_bitmaps_are_drawn(fonts):
    font, png = build_font(characters="", blank=string.ascii_letters), io.BytesIO()
    Image.new("RGBA", (20, 28), "navy").save(png, "PNG")
    strike = sbixStrike.Strike(ppem=40)
    for name in font.getGlyphOrder():
        picture = sbixGlyph.Glyph(name, graphicType="png ", imageData=png.getvalue())
        strike.glyphs[name] = picture
    font["sbix"] = newTable("sbix")
    font["sbix"].strikes = {40: strike}
    assert specimen(save(font, fonts / "a.ttf")).strips.max() == 255


def test_colour_layers_are_drawn(fonts):
    font = build_font(characters="#", blank=string.ascii_letters)
    builder = FontBuilder(font=font)
    builder.setupCPAL([[(1, 0, 0, 1)]])
    builder.setupCOLR({f"uni{ord(c):04X}": [("uni0023", 0)] for c in string.ascii_letters})
    drawn = specimen(save(font, fonts / "a.ttf"))
    assert (drawn.script, drawn.strips.max()) == ("Latn", 255)


def test_a_font_of_svg_alone_is_skipped_with_the_reason(library, fonts):
    font = build_font(characters="", blank=string.ascii_letters)
    font["SVG "] = newTable("SVG ")
    font["SVG "].docList = [SVGDocument("<svg/>", 1, 52)]
    [skipped] = library.scan(save(font, fonts / "a.ttf")).skipped
    assert "ink that can be drawn" in skipped.reason


@pytest.mark.parametrize("weight_class", [0, 250, 900])
def test_wrong_flags_do_not_reach_the_model(fonts, weight_class):
    font = build_font(style="Bold Italic", weight_class=weight_class)
    font["post"].isFixedPitch, font["post"].italicAngle, font["OS/2"].fsSelection = 1, -12, 1
    lying, honest = specimen(save(font, fonts / "a.ttf")), specimen(make_font(fonts / "b.ttf"))
    assert np.array_equal(lying.strips, honest.strips)
    assert np.array_equal(lying.measures, honest.measures)


@pytest.mark.parametrize(
    ("records", "family"),
    [
        ([("Legacy", 1, 3, 1, 0x409), ("Typographic", 16, 3, 1, 0x409)], "Typographic"),
        ([("宋体", 1, 3, 1, 0x804)], "宋体"),
        ([("宋体".encode("gb2312"), 1, 1, 25, 33)], "宋体"),
        ([("Café".encode("mac_roman"), 1, 1, 0, 0)], "Café"),
        ([(b"\xd8\x00\xd8", 1, 3, 1, 0x409), ("Post-Script", 6, 3, 1, 0x409)], "Post-Script"),
        ([("????", 1, 3, 1, 0x409)], "the file"),
        ([], "the file"),
    ],
)
def test_names_fall_back_in_order(library, fonts, records, family):
    font = build_font(family="")
    del font["OS/2"]
    for record in records:
        font["name"].setName(*record)
    [face] = scanned(library, save(font, fonts / "the file.ttf"))
    assert (face.family, face.style) == (family, "Regular")


@pytest.mark.parametrize("suffix", [".ttf", ".woff2"])
@pytest.mark.parametrize("table", ["GSUB", "GPOS", "kern", "post", "name", "DSIG", "STAT"])
def test_a_damaged_table_that_is_not_needed_does_not_matter(library, fonts, table, suffix):
    save(with_raw_table(build_font(), table, b"\xff\x07" * 21), fonts / f"a{suffix}")
    assert len(scanned(library, fonts)) == 1


def test_files_that_are_no_fonts_are_ignored_in_silence(library, fonts):
    make_font(fonts / "Font.ttf")
    (fonts / "._Font.ttf").write_bytes(b"\0\5\x16\7" + bytes(99))
    (fonts / ".DS_Store").write_bytes(b"\0\0\0\1Bud1")
    (fonts / "OFL.txt").write_text("true to the licence")
    if not WINDOWS:
        os.mkfifo(fonts / "pipe.ttf")
        os.mkfifo(fonts / "pipe")
    assert len(scanned(library, fonts)) == 1


@pytest.mark.parametrize(
    ("suffix", "spoil", "reason"),
    [
        (".ttf", lambda data: b"", "empty"),
        (".ttf", lambda data: data[:20], "cut short"),
        (".ttf", lambda data: data[: len(data) // 2], "cut short"),
        (".otf", lambda data: data[: len(data) // 2], "cut short"),
        (".woff", lambda data: data[: len(data) // 2], "damaged"),
        (".woff2", lambda data: data[: len(data) // 2], "damaged"),
        (".ttf", lambda data: b"<html>404</html>" * 20, "not a font"),
    ],
)
def test_a_broken_file_is_skipped_until_it_changes(
    library, fonts, monkeypatch, suffix, spoil, reason
):
    path = make_font(fonts / f"a{suffix}")
    whole = path.read_bytes()
    path.write_bytes(spoil(whole))
    make_font(fonts / "b.ttf", "Sound")
    first = library.scan(fonts)
    assert (first.added, [each.path for each in first.skipped]) == (1, [path])
    assert reason in first.skipped[0].reason
    with monkeypatch.context() as patch:
        patch.delattr("fonttag.scanning.pipeline.read_file")
        assert library.scan(fonts).skipped == first.skipped
    path.write_bytes(whole)
    assert len(scanned(library, fonts)) == 2


def test_one_font_in_many_files_is_one_result(library, fonts):
    bold = {"stem": stem_of(700), "weight_class": 700}
    paths = {
        make_font(fonts / "a.ttf", "Same", "Bold", **bold),
        make_font(fonts / "copy/a.ttf", "Same", "Bold", **bold),
        make_font(fonts / "a.otf", "Same", "Bold", **bold),
        make_font(fonts / "a.woff2", "Same Bold", "Regular", **bold),
        make_variable_font(fonts / "variable.ttf", "Same"),
    }
    faces = scanned(library, fonts)
    assert [len(face.paths) for face in faces] == [1, 1, 5]
    assert set(faces[2].paths) == paths
    assert library.show(fonts / "variable.ttf")[2].axes == {"wght": 700}


@pytest.mark.parametrize("name", ["a first.ttf", "z last.ttf"])
def test_a_static_cut_joins_its_instance_under_any_style_name(library, fonts, name):
    save(instantiateVariableFont(build_variable_font(), {"wght": 700}), fonts / name)
    make_variable_font(fonts / "variable.ttf")
    assert [len(face.paths) for face in scanned(library, fonts)] == [1, 1, 2]


@pytest.mark.skipif(not LINUX, reason="only Linux allows any bytes in a name")
def test_links_and_odd_path_names_do_not_stop_a_scan(library, cli, fonts):
    make_font(fonts / "é 字/a.ttf", "Accent")
    odd = make_font(fonts / os.fsdecode(b"\xff\xfe") / os.fsdecode(b"\xe9.ttf"), "")
    make_font(fonts.parent / "outside.ttf", "Outside")
    for name, target in {"loop": ".", "up": "..", "self": "self", "gone.ttf": "nowhere"}.items():
        (fonts / name).symlink_to(target)
    (fonts / "linked").symlink_to(make_font(fonts.parent / "far/b.ttf", "Linked").parent)
    assert [face.family for face in scanned(library, fonts)] == ["Accent", "Linked", "\ufffd"]
    assert library.scan(fonts).unchanged == 3
    assert cli("show", odd, "--json").json[0]["path"] == str(odd)
    assert "\\udce9.ttf" in cli("show", odd).out


def test_a_hostile_name_stays_text(library, cli, fonts):
    name = "=1+1 [/b] <script> ' \x1b[31m\nnext"
    path = make_font(fonts / "a.ttf", name)
    library.label(path, add="[red]")
    assert cli("show", name, "--json").json[0]["family"] == name
    for command in (["show", path], ["label", path, "--add", "x"]):
        assert "=1+1 [/b] <script> ' \\x1b[31m\\nnext" in cli(*command).out
    assert "[red]" in cli("tags").out
    assert "\n\"'=1+1 [/b] <script> ' \\x1b[31m\nnext\"," in cli("export", "--format", "csv").out
