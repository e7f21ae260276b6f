"""Lettering that is seen from the side, or set around a circle."""

import cmath
import math

import pytest
from PIL import Image, ImageDraw, ImageFont

from picturemaker import FONTS, URW, lettered, saved, write

DEJAVU_SANS = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"


def around(picture, text, family, radius, size=40):
    """Over the top of a circle in the middle, or along its bottom if the radius is negative."""
    font, middle = ImageFont.truetype(FONTS[family], size), complex(*picture.size) / 2
    for number, letter in enumerate(text):
        along = font.getlength(text[:number]) + (font.getlength(letter) - font.getlength(text)) / 2
        tile = Image.new("L", (4 * size, 4 * size))
        ImageDraw.Draw(tile).text((2 * size, 2 * size), letter, 255, font, anchor="ms")
        corner = middle - 1j * cmath.rect(radius, along / radius) - 2 * size * (1 + 1j)
        turned = tile.rotate(-math.degrees(along / radius), Image.BICUBIC)
        picture.paste("black", (round(corner.real), round(corner.imag)), turned)
    return picture


@pytest.mark.parametrize("radius", [130, 400, -160, -400])
@pytest.mark.parametrize("family", ["P052", "URW Gothic"])
def test_a_curved_line_is_unrolled(scanned, tmp_path, family, radius):
    picture = around(Image.new("RGB", (900, 900), "white"), "HARBOUR MARKET", family, radius)
    [region] = scanned.identify(saved(picture, tmp_path / "a.png")).regions
    assert region.matches[0].family == family
    left, top, right, bottom = picture.point(lambda tone: 255 * (tone < 128)).getbbox()
    assert region.box == pytest.approx((left, top, right - left, bottom - top), abs=12)


def families(scanned, picture, tmp_path):
    regions = scanned.identify(saved(picture, tmp_path / "a.png")).regions
    return sorted(region.matches[0].family for region in regions)


def test_each_font_of_a_badge_is_named(scanned, tmp_path):
    badge = Image.new("RGB", (520, 520), "white")
    for radius in (150, 235):
        ImageDraw.Draw(badge).circle((260, 260), radius, outline="black", width=4)
    around(badge, "HARBOUR MARKET", "P052", 178)
    around(badge, "OPEN EVERY DAY", "URW Gothic", -208)
    write(badge, "ALPINE", URW / "C059-Bold.otf", 62, (134, 236))
    for x in (52, 436):
        write(badge, "★", DEJAVU_SANS, 38, (x, 236))
    assert families(scanned, badge, tmp_path) == ["C059", "P052", "URW Gothic"]


def test_one_arc_within_another(scanned, tmp_path):
    logo = around(Image.new("RGB", (900, 900), "white"), "HARBOUR MARKET", "P052", 400, 52)
    around(logo, "fresh fish every day", "URW Gothic", 345)
    assert families(scanned, logo, tmp_path) == ["P052", "URW Gothic"]


def test_the_upside_down_half_of_a_ring_is_no_other_font(scanned, tmp_path):
    text = "HANDMADE BREAD AND FRESH COFFEE EVERY DAY "
    radius = ImageFont.truetype(FONTS["P052"], 40).getlength(text) / math.tau
    ring = around(Image.new("RGB", (520, 520), "white"), text, "P052", radius)
    assert families(scanned, ring, tmp_path) == ["P052"]


@pytest.mark.parametrize("slope", [-0.2, 0.2])
@pytest.mark.parametrize("style", ["NimbusSans-Regular", "P052-Roman"])
def test_a_sign_from_the_side_is_no_italic(library, tmp_path, style, slope):
    library.scan(URW.glob(f"{style.split('-')[0]}-*.otf"))
    sign = lettered(font=URW / f"{style}.otf", at=(150, 120))
    shear = (1, 0, 0, slope, 1, -300 * slope)
    seen = sign.transform(sign.size, Image.AFFINE, shear, Image.BICUBIC, fillcolor="white")
    found = library.identify(saved(seen, tmp_path / "a.png"))
    assert (found.matches[0].path.stem, found.matches[0].score > 0.88) == (style, True)
    assert "italic" not in found.tags


@pytest.mark.parametrize(("style", "rise"), [("P052-Italic", 11), ("NimbusSans-BoldItalic", 6)])
def test_a_rising_italic_stays_one(library, tmp_path, style, rise):
    library.scan(URW.glob(f"{style.split('-')[0]}-*.otf"))
    turned = lettered(font=URW / f"{style}.otf").rotate(rise, Image.BICUBIC, fillcolor="white")
    found = library.identify(saved(turned, tmp_path / "a.png"))
    assert (found.matches[0].path.stem, "italic" in found.tags) == (style, True)
