"""Snippets select the very face in the real programs."""

import io
import os
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from fontmaker import build_font, make_font, make_variable_font, save, stem_of
from fonttag import Face
from fonttag.faces.face import Copy
from fonttag.output.snippets import snippet

HOSTILE = 'A "b" \\c </style> %d {e}\n#f'


def face_at(path, family, style="Regular", index=0, axes=None, **declared):
    copy = Copy(path, index, axes or {}, family, style, f"{family}-{style}".replace(" ", ""))
    return Face(**vars(copy), copies=(copy,), **declared)


@pytest.fixture
def faces(tmp_path):
    """Faces that are all as heavy as the first, among thin relatives that must not be taken."""
    folder, bold = tmp_path / "my fonts", {"stem": stem_of(700), "weight_class": 700}
    make_font(folder / "Thin.ttf", "Plain Face", stem=20)
    pair = [build_font("Pair", stem=20), build_font("Pair", "Bold", **bold)]
    return {
        "static": face_at(
            make_font(folder / "Plain_Bold.ttf", "Plain Face", "Bold", **bold),
            *("Plain Face", "Bold"),
            weight=700,
        ),
        "collection": face_at(save(pair, folder / "Pair.ttc"), "Pair", "Bold", 1, weight=700),
        "variable": face_at(
            make_variable_font(folder / "Flex[wght].ttf", "Flex"),
            *("Flex", "Bold"),
            axes={"wght": 700},
            weight=700,
        ),
    }


def darkness(picture):
    """The share of ink within the text's bounds, which tells a bold face from a thin one."""
    ink = 255 - np.asarray(picture.convert("L"), float)
    return ink[np.ix_(ink.any(axis=1), ink.any(axis=0))].mean() / 255


def test_css_names_the_family_and_its_axes(faces):
    css = snippet(faces["variable"], "css")
    assert 'font-family: "Flex", sans-serif;' in css
    assert 'font-variation-settings: "wght" 700;' in css
    assert "my%20fonts/Flex%5Bwght%5D.ttf" in css


def test_names_stay_text(tmp_path):
    face = face_at(make_font(tmp_path / "50% #1.ttf", HOSTILE), HOSTILE)
    assert r'"A \22 b\22  \5c c \3c /style> %d {e}\a #f"' in snippet(face, "css")
    assert snippet(replace(face, postscript_name=""), "latex").endswith("{A b c </style> d ef}")
    typst = pytest.importorskip("typst")
    source = snippet(face, "typst") + "\nHHH"
    assert not typst.compile_with_warnings(source.encode(), font_paths=[tmp_path])[1]


def test_web_font_gets_advice_for_programs_that_cannot_read_it(tmp_path):
    face = face_at(make_font(tmp_path / "Web.woff2"), "Web")
    assert "Web.woff2" in snippet(face, "css")
    assert all("install the font as TTF" in snippet(face, kind) for kind in ("latex", "typst"))


@pytest.mark.parametrize("kind", ["static", "collection", "variable"])
def test_typst_draws_the_face(faces, kind):
    typst = pytest.importorskip("typst")
    source = snippet(faces[kind], "typst") + "\n#set text(size: 60pt)\nHHH"
    fonts = typst.Fonts(False, False, [faces[kind].path.parent])
    png, warnings = typst.compile_with_warnings(source.encode(), font_paths=fonts, format="png")
    assert not warnings
    assert darkness(Image.open(io.BytesIO(png))) > 0.6


@pytest.mark.parametrize(
    ("engine", "kind", "embedded"),
    [
        ("xelatex", "static", "PlainFace-Bold"),
        ("xelatex", "collection", "Pair-Bold"),
        ("lualatex", "variable", "Flex"),
    ],
)
def test_latex_draws_the_face(faces, tmp_path, engine, kind, embedded):
    package = "luaotfload.sty" if engine == "lualatex" else "fontspec.sty"
    programs = all(map(shutil.which, [engine, "pdftoppm"]))
    if not programs or subprocess.run(["kpsewhich", package], capture_output=True).returncode:
        pytest.skip(f"needs {engine}, {package} and pdftoppm")
    body = r"\pagestyle{empty}\begin{document}\Huge HHH\end{document}"
    source = f"\\documentclass{{article}}\n{snippet(faces[kind], 'latex')}\n{body}"
    (tmp_path / "page.tex").write_text(source)
    run = {"cwd": tmp_path, "capture_output": True, "check": True, "timeout": 120}
    # LuaLaTeX would otherwise index every font of the TeX installation, for each new home.
    fonts = {"OSFONTDIR": str(tmp_path), "TTFONTS": str(tmp_path)}
    subprocess.run([engine, "-halt-on-error", "page.tex"], env=os.environ | fonts, **run)
    assert embedded in subprocess.run(["pdffonts", "page.pdf"], **run).stdout.decode()
    png = subprocess.run(["pdftoppm", "-png", "-gray", "-r", "100", "page.pdf"], **run).stdout
    assert darkness(Image.open(io.BytesIO(png))) > 0.55
