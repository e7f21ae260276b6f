"""Pictures with several fonts."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from picturemaker import lettered, saved, write

BODY = """The market opens at eight on the harbour front, with bread and coffee,
and stays until the evening boats have brought in their catch for the day.
Musicians play beside the old customs house on every second weekend."""
BLOCKS = {  # text, size, distance from the top
    "URW Gothic": ("Harbour market", 90, 0),
    "Nimbus Mono PS": ("Open every Saturday", 32, 140),
    "P052": (BODY, 15, 220),
}


def page(size=(900, 500), left=60, top=40):
    picture = Image.new("RGB", size, "ivory")
    for font, (text, pixels, down) in BLOCKS.items():
        write(picture, text, font, pixels, (left, top + down))
    return picture


def firsts(found):
    return [region.matches[0].family for region in found.regions]


def ink_box(font, left, top):
    text, pixels, down = BLOCKS[font]
    alone = write(Image.new("L", (900, 400)), text, font, pixels, (20, down), "white")
    x, y, right, bottom = alone.getbbox()
    return left - 20 + x, top + y, right - x, bottom - y


@pytest.mark.parametrize(
    ("size", "left", "top"), [((900, 500), 60, 40), ((3840, 10_000), 2500, 9000)]
)
def test_each_font_has_a_region_with_its_box(scanned, tmp_path, size, left, top):
    found = scanned.identify(saved(page(size, left, top), tmp_path / "a.bmp"))
    assert firsts(found) == list(BLOCKS)
    assert found.matches == found.regions[0].matches
    assert [len(region.lines) for region in found.regions] == [1, 1, 3]
    boxes = [ink_box(font, left, top) for font in BLOCKS]
    assert np.abs(np.subtract([region.box for region in found.regions], boxes)).max() <= 6


def test_a_box_is_in_the_whole_picture_after_a_crop(scanned, tmp_path):
    found = scanned.identify(saved(page(), tmp_path / "a.png"), crop=(30, 165, 800, 70))
    [region] = found.regions
    assert np.abs(np.subtract(region.box, ink_box("Nimbus Mono PS", 60, 40))).max() <= 4


def test_a_slightly_crooked_scan(scanned, tmp_path):
    crooked = page().resize((1800, 1000)).rotate(1.5, Image.BICUBIC, fillcolor="ivory")
    assert firsts(scanned.identify(saved(crooked, tmp_path / "a.jpg"))) == list(BLOCKS)


def test_a_chart_is_no_region(scanned, tmp_path):
    picture = page()
    for number, height in enumerate([40, 70, 55, 80, 30, 65, 75, 45, 60, 80, 35, 50]):
        left = 60 + 22 * number
        ImageDraw.Draw(picture).rectangle((left, 470 - height, left + 13, 470), "black")
    assert firsts(scanned.identify(saved(picture, tmp_path / "a.png"))) == list(BLOCKS)


def test_a_line_in_two_fonts_is_parted(scanned, tmp_path):
    picture = write(lettered("Harbour"), "market days", "URW Gothic", at=(240, 70))
    found = scanned.identify(saved(picture, tmp_path / "a.png"))
    left, right = sorted(found.regions, key=lambda region: region.box)
    assert (left.matches[0].family, right.matches[0].family) == ("P052", "URW Gothic")


@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("Open every Saturday", "Nimbus Mono PS"),
        ("the evening boats", "P052"),
        (BODY, "P052"),
        ("Harbour", "URW Gothic"),
        ("Quiz night", "URW Gothic"),
    ],
)
def test_the_text_chooses_its_line(scanned, tmp_path, text, family):
    found = scanned.identify(saved(page(), tmp_path / "a.png"), text=text)
    assert found.matches[0].family == family
    assert sorted(firsts(found)) == sorted(BLOCKS)


def test_the_command_shows_each_region(command, tmp_path):
    picture, sheet = saved(page(), tmp_path / "a.png"), tmp_path / "s.html"
    [answer] = command("identify", picture, "--json", "--limit", 1, "--sheet", sheet).json
    assert [region["matches"][0]["family"] for region in answer["regions"]] == list(BLOCKS)
    assert answer["matches"] == answer["regions"][0]["matches"]
    titles = [f"a.png: at {','.join(map(str, region['box']))}" for region in answer["regions"]]
    assert all(f'<img alt="{title}"' in sheet.read_text() for title in titles)
    shown = command("identify", picture).out.splitlines()
    assert [line for line in shown if line.startswith("a.png")] == titles
