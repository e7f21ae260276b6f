"""Reading a line, and comparing faces in its words."""

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

import fonttag
from fonttag.fonts.opening import open_typeface
from fonttag.identify.lines import draw_line, trim
from fonttag.identify.overlay import Overlay
from picturemaker import FONTS, URW, lettered, saved, write


def only_region(scanned, picture, tmp_path, **options):
    [region] = scanned.identify(saved(picture, tmp_path / "a.png"), **options).regions
    return region


@pytest.mark.parametrize("family", ["C059", "Nimbus Sans"])
@pytest.mark.parametrize(
    "text", ["Harbour market", "GRAND JOURNEY", "Café Müller", "Fish & 2475!", "Große Straße — £25"]
)
def test_a_line_is_read(scanned, tmp_path, family, text):
    assert only_region(scanned, lettered(text, family), tmp_path).text == text


def test_a_long_line_is_compared_in_whole_words(scanned, tmp_path):
    text = "The market opens at eight on the harbour front with bread and coffee for everyone"
    region = only_region(
        scanned, write(Image.new("RGB", (1200, 200), "white"), text, size=26), tmp_path
    )
    assert text.startswith(f"{region.text} ")
    assert (region.matches[0].family, region.matches[0].score > 0.85) == ("P052", True)


def test_another_script_is_not_read_as_latin(scanned, tmp_path):
    assert only_region(scanned, lettered("Добрый вечер, друзья"), tmp_path).text is None


def test_typed_words_are_given_back(scanned, tmp_path):
    region = only_region(scanned, lettered("Добрый вечер"), tmp_path, text="Добрый вечер")
    assert (region.text, region.matches[0].family) == ("Добрый вечер", "P052")


def test_a_sign_that_cannot_be_read_costs_only_its_word(scanned, tmp_path):
    region = only_region(scanned, lettered("Summer ¶ 2025", "Nimbus Sans"), tmp_path)
    assert region.text in ("Summer", "2025")
    assert region.matches[0].score > 0.9


def test_faces_that_cannot_write_the_typed_words_go_last(library, fonts, tmp_path):
    font = TTFont(FONTS["P052"])
    for table in font["cmap"].tables:
        table.cmap.pop(ord("ж"), None)
    font.save(fonts / "lacking.otf")
    library.scan(fonts, FONTS["Nimbus Sans"])
    region = only_region(library, lettered("Harbour market ж"), tmp_path, text="ж")
    assert [match.family for match in region.matches] == ["Nimbus Sans", "P052"]


def test_typed_words_that_do_not_fit_give_way_to_the_reading(scanned, tmp_path):
    assert only_region(scanned, lettered(), tmp_path, text="Quiz night").text == "Harbour market"


def test_one_typed_line_of_a_passage_stays_whole(scanned, tmp_path):
    picture = lettered("Добро пожаловать\nдрузья")
    assert (
        only_region(scanned, picture, tmp_path, text="Добро пожаловать").text == "Добро пожаловать"
    )


@pytest.mark.parametrize(
    "style", ["NimbusSans-Regular", "NimbusSansNarrow-Regular", "NimbusSans-Italic"]
)
def test_perspective_does_not_hide_width_or_slant(library, tmp_path, style):
    library.scan(URW.glob("NimbusSans*.otf"))
    picture = lettered("Harbour market opens", URW / f"{style}.otf", size=18)
    assert only_region(library, picture, tmp_path).matches[0].path.stem == style


@pytest.mark.parametrize("spacing", [6, 20])
@pytest.mark.parametrize("family", ["C059", "Nimbus Sans"])
def test_spaced_capitals_match_as_well_as_plain_ones(scanned, tmp_path, family, spacing):
    picture, font, x = lettered(""), ImageFont.truetype(FONTS[family], 44), 40
    for letter in "GRAND BAR":
        ImageDraw.Draw(picture).text((x, 70), letter, "black", font)
        x += font.getlength(letter) + spacing
    best = only_region(scanned, picture, tmp_path).matches[0]
    assert (best.family, best.score > 0.85) == (family, True)


def test_a_drawing_is_put_into_the_cameras_perspective():
    own, other = (
        trim(draw_line(open_typeface(FONTS[name].read_bytes(), 0, {}), "Harbour market", 900))
        for name in ("P052", "C059")
    )
    width = own.shape[1]
    corners = (-4, -9, 6, 70, width + 9, 66, width - 3, 1)
    seen = Image.fromarray(own).transform((width - 50, 64), Image.QUAD, corners, Image.BICUBIC)
    overlay = Overlay(np.asarray(seen))
    (_, fit), (_, other_fit) = (overlay.compare(overlay.place(line)) for line in (own, other))
    assert fit > 0.95 > 0.9 > other_fit


def test_the_samples_say_what_the_picture_says(command, tmp_path, monkeypatch):
    shown, picture = [], saved(lettered("Golden river"), tmp_path / "a.png")
    monkeypatch.setattr(fonttag, "write_sheet", lambda _path, sections: shown.extend(sections))
    [answer] = command("identify", picture, "--json", "--sheet", tmp_path / "s.html").json
    assert answer["regions"][0]["text"] == shown[0].text == "Golden river"
