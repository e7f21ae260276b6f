"""Snippets put the very faces on the page. Each test face has a stem of its own, to tell it by."""

import re
from pathlib import PurePosixPath, PureWindowsPath

import numpy as np
import pytest
from fontTools.ttLib.tables._f_v_a_r import Axis
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from fontmaker import ASCII, build_font, build_variable_font, make_font, save, stem_of
from fonttag import Face, Library, draw_sample, snippet
from fonttag.faces.face import Copy
from fonttag.output.typesetting.latex import tex_path
from fonttag.output.typesetting.typst import shell_path
from systems import WINDOWS
from tests.output.typesetters import LANGUAGES, typeset

HOSTILE = 'A "b" \\c </style> %d {e}\n#f'
FOUR = ["H", "bH", "iH", "biH"]
SMALL_CAPITALS = "feature smcp { sub uni0048 by uni0078; } smcp;"
CYRILLIC = "".join(map(chr, range(0x410, 0x450)))
PROGRAMS = ["chromium", "lualatex", "typst"]


def styled(family, style, stem, **more):
    weight = 700 if "Bold" in style else 300 if "Light" in style else 400
    slant = 0.2 if "Italic" in style else 0
    return build_font(family, style, stem=stem, weight_class=weight, slant=slant, **more)


def with_slant_axis(font, tag, end):
    """At the axis's end, letters are half as high."""
    axis = Axis()
    axis.axisTag, axis.minValue, axis.maxValue = tag, min(end, 0), max(end, 0)
    font["fvar"].axes.append(axis)
    for instance in font["fvar"].instances:
        instance.coordinates[tag] = 0
    for name, variations in font["gvar"].variations.items():
        deltas = [(0, -y // 2) for _, y in font["glyf"][name].coordinates] + [(0, 0)] * 4
        variations.append(TupleVariation({tag: (0, 1, 1) if end > 0 else (-1, -1, 0)}, deltas))
    return font


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    root = tmp_path_factory.mktemp("snippets") / "R&D fonts~1"
    stems = {"Light": 30, "Regular": 60, "Italic": 90, "Bold": 120, "Bold Italic": 150}
    for style, stem in stems.items():
        folder = root / ("slanted" if "Italic" in style else "upright")
        save(styled("Plain", style, stem, features=SMALL_CAPITALS), folder / f"Plain_{style}.ttf")
    save([styled("Pair", "Regular", 40), styled("Pair", "Bold", 140)], root / "pair/Pair.ttc")
    save(build_variable_font("Flex", [("Regular", 400)]), root / "flex/Flex[wght].ttf")
    for tag, end in [("slnt", -10), ("ital", 1)]:
        font = build_variable_font(f"Lean {tag}", [("Regular", 400)])
        save(with_slant_axis(font, tag, end), root / tag / "Lean.ttf")
    make_font(root / "site/Site.woff2", "Site", stem=170)
    make_font(root / "site/Site.ttf", "Site", stem=170, characters=ASCII + "Łź")
    make_font(root / "slices/latin.woff2", "Slice", stem=190)
    make_font(root / "slices/cyrillic.woff2", "Slice", stem=190, characters=CYRILLIC)
    renamed = build_font("LM Roman 10", stem=50)
    renamed["name"].setName("Latin Modern Roman", 1, 1, 0, 0)
    save(renamed, root / "renamed/Roman.ttf")
    library = Library(root.parent / "library")
    library.scan(root)
    return library


@pytest.fixture
def measure(library, tmp_path):
    def run(program, font, pages, results=None):
        code = snippet(library.show(font)[0], LANGUAGES[program], library.catalog(), results)
        return np.transpose(typeset(program, code, pages, tmp_path)).tolist()

    return run


def about(*units):
    return pytest.approx(units, abs=4)


@pytest.mark.parametrize("program", [*PROGRAMS, "xelatex"])
def test_four_styles_with_the_feature_that_was_searched_for(library, measure, program):
    stems, heights = measure(program, "Plain Regular", FOUR, library.suggest("real small caps"))
    assert (stems, heights) == (about(60, 120, 90, 150), about(500, 500, 500, 500))


@pytest.mark.parametrize("program", PROGRAMS)
def test_plain_text_is_in_the_face_that_was_chosen(measure, program):
    stems, heights = measure(program, "Plain Bold Italic", ["H"])
    assert (stems, heights) == (about(150), about(700))


@pytest.mark.parametrize("program", PROGRAMS)
def test_an_axis_gives_a_bold_that_no_instance_names(measure, program):
    assert measure(program, "Flex", ["H", "bH"])[0] == about(stem_of(400), stem_of(700))


@pytest.mark.parametrize("axis", ["slnt", "ital"])
@pytest.mark.parametrize("program", PROGRAMS)
def test_an_axis_gives_the_italic(measure, program, axis):
    stems, heights = measure(program, f"Lean {axis} Regular", FOUR)
    assert stems == about(*[stem_of(400), stem_of(700)] * 2)
    assert heights == about(700, 700, 350, 350)


@pytest.mark.parametrize("program", ["lualatex", "xelatex", "typst"])
def test_faces_of_a_collection(measure, program):
    assert measure(program, "Pair Regular", ["H", "bH"])[0] == about(40, 140)


def test_css_says_what_a_browser_needs_for_a_collection(library):
    css = snippet(library.show("Pair Bold")[0], "css")
    assert 'src: local("Pair-Bold");' in css
    assert "Install the font, or take this\n   one out: fonttools ttLib -y 1 " in css


def test_a_copy_with_the_letters_is_named(library, measure):
    assert measure("chromium", "Site", ["Ł"], library.suggest("", text="Łź"))[0] == about(170)


@pytest.fixture
def sliced(library):
    [face] = library.show("Slice")
    return face


def test_each_subset_has_its_range(sliced, tmp_path):
    css = snippet(sliced, "css")
    assert [stem for stem, _ in typeset("chromium", css, ["H", "Ж"], tmp_path)] == about(190, 190)
    assert "unicode-range: U+20, U+410-44F;" in css


def test_a_sample_takes_each_letter_from_the_subset_that_has_it(sliced, tmp_path):
    whole = make_font(tmp_path / "whole.ttf", stem=190, characters=ASCII + CYRILLIC)
    samples = (draw_sample(face, "HЖЖH", 50, 900) for face in (sliced, Face("", "", whole)))
    assert np.array_equal(*samples)


def test_the_command_names_the_copy_in_the_folder_that_was_asked_for(cli, quick, tmp_path):
    for path in ("desktop/Site.ttf", "site/Site.woff2", "other/Site.woff2"):
        make_font(tmp_path / path, "Site")
    cli("scan", tmp_path)
    css = cli("suggest", "--text", "H", "--in", tmp_path / "desktop", "--snippet", "css").out
    assert re.findall(r"\w+/Site\.\w+", css) == ["desktop/Site.ttf"]


def test_typst_gets_the_name_that_it_knows(measure):
    assert measure("typst", "LM Roman 10", ["H"])[0] == about(50)


def test_typst_gets_the_family_and_weight_that_it_corrects(tmp_path):
    make_font(tmp_path / "regular.ttf", "NewCM10", stem=40)
    path = make_font(tmp_path / "book.ttf", "NewCM10", "Book", stem=90)
    copy = Copy(path, 0, {}, "NewCM10", "Book", "NewCM10-Book")
    code = snippet(Face(**vars(copy), copies=(copy,)), "typst")
    assert typeset("typst", code, ["H"], tmp_path) == [about(90, 700)]


def test_css_says_which_styles_are_faked(library):
    def css(font):
        return snippet(library.show(font)[0], "css", library.catalog())

    assert "The family has no italic:" in css("Flex")
    assert "fake" not in css("Plain Light")


def test_web_font_gets_advice_for_programs_that_cannot_read_it(library):
    face = library.show("Slice")[0]
    assert all("install the font as TTF" in snippet(face, kind) for kind in ("latex", "typst"))


@pytest.mark.parametrize(
    ("path", "in_tex", "in_shell"),
    [
        (PureWindowsPath(r"C:\ANNA~1\a b"), r"C:/ANNA\string~1/a b", '"C:/ANNA~1/a b"'),
        (PureWindowsPath(r"\\nas\R&D\new"), r"//nas/R\string&D/new", '"//nas/R&D/new"'),
        (PurePosixPath("/a/`b`"), "/a/`b`", "'/a/`b`'"),
    ],
)
def test_paths(path, in_tex, in_shell):
    assert (tex_path(path), shell_path(path)) == (in_tex, in_shell)


def test_names_stay_text(tmp_path):
    folder = tmp_path / ("a#b" if WINDOWS else "a\n#b")
    copy = Copy(make_font(folder / "50% #1.ttf", HOSTILE), 0, {}, HOSTILE, "Regular", "")
    face = Face(**vars(copy), copies=(copy,))
    assert r'"A \22 b\22  \5c c \3c /style> %d {e}\a #f"' in snippet(face, "css")
    assert snippet(face, "latex").endswith("{A b c </style> d ef}")
    typst = pytest.importorskip("typst")
    source = snippet(face, "typst") + "\nHHH"
    assert not typst.compile_with_warnings(source.encode(), font_paths=[tmp_path])[1]
