"""Samples and sheets."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from fontmaker import make_font, make_variable_font
from fonttag import Face, FontError, UsageError
from fonttag.output.samples.direction import is_right_to_left, visual_runs
from fonttag.output.samples.drawing import draw_sample
from fonttag.output.samples.section import Section
from fonttag.output.samples.sheets import write_sheet
from fonttag.output.samples.wrapping import wrap
from fonttag.search.results import Match
from fonttag_cli.pictures import braille

NOTO = Path("/usr/share/fonts/truetype/noto")
HOSTILE = '<script>document.title="hacked"</script>'


def sample(path, text, width=2000, **face):
    return draw_sample(Face("Test", "Regular", path, **face), text, 40, width)


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("plain text", ["plain text"]),
        ("שלום עולם", ["שלום עולם"]),
        ("say שלום now", ["say ", "שלום", " now"]),
        ("שלום abc עולם", ["עולם", " abc ", "שלום"]),
        ("עמוד 12.5!", ["!12.5 ", "עמוד"]),
        ("הנחה 50%", ["50% ", "הנחה"]),
        ("היום 20°C", ["20°C ", "היום"]),
        ("שלום (עולם)", ["(", "עולם", ") ", "שלום"]),
        ("שָׁלוֹם كتابٌ", ["كتابٌ", "שָׁלוֹם "]),
        ("می\u200cروم ۲۴", ["۲", "۴", " ", "می\u200cروم"]),
        ("é\udcff", ["é?"]),
        ("a ه\u200d ب\u200d ب", ["a ", "ه\u200d ب\u200d ب"]),
        ("ه\u200d", ["ه\u200d"]),
        ("Hindi हिन्दी", ["Hindi ", "हिन्दी"]),
    ],
)
def test_runs_go_from_left_to_right(text, runs):
    assert visual_runs(text, is_right_to_left(text)) == runs


def test_arabic_letters_join():
    path = NOTO / "NotoNaskhArabic-Regular.ttf"
    if not path.exists():
        pytest.skip("needs fonts-noto-core")
    assert sample(path, "سلسلة").any(axis=0).all()
    assert not sample(path, "\u200c".join("سلسلة")).any(axis=0).all()


def test_devanagari_after_latin_is_still_shaped():
    path = NOTO / "NotoSansDevanagari-Regular.ttf"
    if not path.exists():
        pytest.skip("needs fonts-noto-core")
    assert abs(sample(path, "a क्षि").shape[1] - sample(path, "क्षि").shape[1]) <= 1


def test_sample_follows_the_axes(tmp_path):
    path = make_variable_font(tmp_path / "flex.ttf")
    thin, bold = (sample(path, "HHH", axes={"wght": weight}).mean() for weight in (100, 700))
    assert bold > 3 * thin


def test_font_without_the_letters_shows_what_it_has(tmp_path):
    capitals = make_font(tmp_path / "capitals.ttf", characters="ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    assert np.array_equal(sample(capitals, "Hello"), sample(capitals, "HELLO"))
    greek = make_font(tmp_path / "greek.ttf", characters="αβγδεζηθικλμνξοπρστυφχψω")
    assert sample(greek, "Hello").shape[1] > 200


@pytest.mark.parametrize(
    ("paragraph", "lines"),
    [
        ("one two six", ["one", "two", "six"]),
        ("a b c d", ["a b c", "d"]),
        ("a longword b", ["a lon", "gword", "b"]),
        ("一二三四五。六", ["一二三四", "五。六"]),
        ("abcde\u0301f", ["abcd", "e\u0301f"]),
        ("a\u00a0b c\u00a0d", ["a\u00a0b", "c\u00a0d"]),
    ],
)
def test_where_lines_break(paragraph, lines):
    assert list(wrap(paragraph, lambda line: len(line) <= 5)) == lines


def test_long_text_is_wrapped_and_loses_no_ink(tmp_path):
    path = make_font(tmp_path / "a.ttf")
    line, wrapped = (sample(path, "word " * count, 300) for count in (10, 40))
    assert np.array_equal(wrapped[: len(line)], line)
    assert wrapped.sum() == 4 * line.sum()
    assert sample(path, "H\r\nH").sum() == 2 * sample(path, "H").sum()


def test_the_default_text_keeps_to_one_line(tmp_path):
    path = make_font(tmp_path / "a.ttf")
    assert len(sample(path, None, 100)) < 20 < len(sample(path, "Sphinx of black", 100))


def test_endless_text_is_cut(tmp_path):
    path = make_font(tmp_path / "a.ttf")
    assert np.array_equal(sample(path, "word" * 5000, 300), sample(path, "word" * 125 + "s", 300))


def test_right_to_left_lines_end_at_the_right(tmp_path):
    ink = sample(make_font(tmp_path / "a.ttf", characters="אב"), "אבאבאב\nאב")
    assert (ink[-1, 0], ink[-1, -2]) == (0, 255)


def test_font_that_has_gone(tmp_path):
    with pytest.raises(FontError, match="cannot draw"):
        sample(tmp_path / "gone.ttf", "Hello")


def test_braille_keeps_each_pixel():
    ink = np.array([[255, 0, 0], [0, 255, 0], [0, 0, 0], [0, 0, 255], [255, 0, 0]], np.uint8)
    assert braille(ink) == ["⠑⡀", "⠁"]


@pytest.fixture
def sections(tmp_path):
    paths = make_font(tmp_path / "private folder" / "a.ttf"), tmp_path / "gone.ttf"
    matches = [Match.of(Face(HOSTILE, "Regular", path), 0.5) for path in paths]
    photo = Image.new("RGB", (3000, 900), "red")
    return [Section(HOSTILE, matches, f'"{HOSTILE}', photo, [HOSTILE])]


def test_page_holds_no_font_path_or_markup_from_outside(sections, tmp_path):
    write_sheet(tmp_path / "out.HTML", sections)
    page = (tmp_path / "out.HTML").read_text("utf-8")
    assert not re.search(r"<script|private|\.ttf|font-face|https?:", page)
    assert page.count('src="data:image/png') == 2
    assert "cannot be drawn" in page


def test_page_in_a_browser(sections, tmp_path):
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    write_sheet(tmp_path / "out.html", sections)
    flags = "--headless --no-sandbox --disable-gpu --disable-background-networking --dump-dom"
    shot = tmp_path / "shot.png"
    call = ["chromium", *flags.split(), f"--screenshot={shot}", "--window-size=900,700"]
    call += [f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "out.html").as_uri()]
    dom = subprocess.run(call, capture_output=True, text=True, check=True, timeout=120).stdout
    assert "<title>hacked" not in dom
    assert "<b>&lt;script&gt;" in dom
    pixels = np.asarray(Image.open(shot).convert("RGB"))
    photo_rows = np.flatnonzero((pixels == (255, 0, 0)).all(axis=2).any(axis=1))
    assert len(photo_rows) == 160
    assert (pixels[photo_rows[-1] + 1 :] == 0).all(axis=2).sum() > 1000  # only samples are black


def test_picture_sheet(sections, tmp_path):
    write_sheet(tmp_path / "out.png", sections)
    pixels = np.asarray(Image.open(tmp_path / "out.png"))
    assert (pixels == (255, 0, 0)).all(axis=2).any()
    assert (pixels == 0).all(axis=2).sum() > 4000


@pytest.mark.parametrize(("name", "cause"), [("out.pdf", ".html or .png"), ("no/a.png", "folder")])
def test_wrong_sheet_path(sections, tmp_path, name, cause):
    with pytest.raises(UsageError, match=cause):
        write_sheet(tmp_path / name, sections)
