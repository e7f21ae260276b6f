"""The engine's part of the gallery."""

import io
import string

import pytest
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from fontmaker import build_font, make_font, save
from fonttag import Browser, Selection, UsageError, missing_from, sample_for, web_font
from fonttag.fonts.opening import open_typefaces
from fonttag.output import web
from fonttag.specimens.alphabet import choose_alphabet
from fonttag.specimens.proportions import measure_proportions


@pytest.fixture
def browser(stocked):
    return Browser(stocked.catalog())


def listed(browser, *arguments, **options):
    listing = browser.browse(Selection(*arguments, **{"order": "name"} | options))
    return [match.name for match in listing.page(0, 10)]


def test_a_selection_lists_one_face_of_each_family(browser):
    every = ["Alder Regular", "Birch Regular", "Cedar Regular", "Damson Regular"]
    assert listed(browser) == every
    assert sorted(listed(browser, order="best")) == every
    assert listed(browser, order="styles")[:2] == ["Damson Regular", "Alder Regular"]
    assert listed(browser, order="best", text="ő")[0] == "Cedar Regular"
    assert listed(browser, text="ő", writing=True) == ["Cedar Regular"]
    assert listed(browser, having=("tag:leafy", "style:bold")) == ["Alder Regular"]
    assert listed(browser, ranges={"width": (1, 3)}) == ["Birch Regular"]
    assert [match.family for match in browser.browse(Selection(order="name")).page(1, 2)] == [
        "Birch",
        "Cedar",
    ]


def test_the_face_that_passes_the_filters_stands_for_its_family(stocked):
    stocked.label("Alder Bold", add="signs")
    for words in ("", "name:alder"):
        assert listed(Browser(stocked.catalog()), words, ("tag:signs",)) == ["Alder Bold"]


@pytest.mark.parametrize("words", ["", "leafy", "not bold"])
def test_each_count_is_what_choosing_it_would_list(stocked, words):
    stocked.collections.add("Shop", "Birch", "Alder Bold")
    browser, ranges = Browser(stocked.catalog()), {"width": (2, 8)}
    counts = browser.count(Selection(words, ranges=ranges))
    assert "collection:Shop" in {facet.id for facet in counts.facets}
    for facet, count in counts.facets.items():
        assert len(browser.browse(Selection(words, (facet.id,), ranges))) == count, facet
    for scale, steps in counts.scales.items():
        for step, count in enumerate(steps, 1):
            chosen = Selection(words, ranges=ranges | {scale: (step, step)})
            assert len(browser.browse(chosen)) == count, (scale, step)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("z", ""),
        ("bold ser", "bold + serif"),
        ("bold z", "bold"),
        ("not ital", "not italic"),
        ("not bo", "not bold"),
        ("we", "western"),
        ("dams", "name:dams"),
    ],
)
def test_a_half_typed_word_is_finished(browser, typed, read):
    assert str(browser.browse(Selection(typed)).found.reading) == read


def test_names_that_begin_as_typed_lead(stocked, fonts):
    save([build_font(name) for name in ("Big Birch", "Birch Two")], fonts / "more.ttc")
    stocked.scan(fonts)
    found = listed(Browser(stocked.catalog()), "birc", order="best")
    assert found == ["Birch Regular", "Birch Two Regular", "Big Birch Regular"]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"words": "qzxqzx"}, "unknown word"),
        ({"words": "sans, not sans"}, "contradicts"),
        ({"having": ("colour:red",)}, "no filter called"),
        ({"having": ("collection:None",)}, "no collection is called"),
        ({"ranges": {"weight": (0, 12)}}, "from 1 to 9"),
    ],
)
def test_a_wrong_selection_is_refused(browser, wrong, message):
    with pytest.raises(UsageError, match=message):
        browser.browse(Selection(**wrong))


def test_proportions_are_measured_in_capital_heights(tmp_path):
    font, pen = build_font(width=560, x_height=490), TTGlyphPen(None)
    outer, inner = (
        [(0, 0), (0, 490), (490, 490), (490, 0)],
        [(140, 70), (350, 70), (350, 420), (140, 420)],
    )
    for contour in (outer, inner):
        pen.qCurveTo(*contour, None)  # a round o, 140 thick at its sides and 70 at its top
        pen.closePath()
    font["glyf"]["uni006F"], font["hmtx"]["uni006F"] = pen.glyph(), (560, 0)
    [face] = open_typefaces(save(font, tmp_path / "a.ttf").read_bytes())
    measured = measure_proportions(face, choose_alphabet(face))
    assert measured == pytest.approx((0.2, 0.8, 2, 0.7), rel=0.07)


def test_a_face_that_lacks_a_text_shows_what_it_has(library, fonts, quick):
    make_font(fonts / "caps.ttf", "Caps", characters="ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    make_font(fonts / "runes.ttf", "Runes", characters="".join(map(chr, range(0x16A0, 0x16C0))))
    icons = "".join(map(chr, range(0xE000, 0xE200)))
    make_font(fonts / "icons.ttf", "Icons", characters=string.ascii_letters + icons)
    library.scan(fonts)
    caps, signs, runes = library.faces()
    assert sample_for(signs, "Hello") == icons[:18]
    assert (sample_for(caps, "Hello"), missing_from(caps, "Hello")) == ("HELLO", "elo")
    assert sample_for(caps, "CAFÉ") == "CAFÉ"
    assert sample_for(runes, "Hello") == "".join(map(chr, range(0x16A0, 0x16B2)))


def test_a_huge_font_is_cut_down_to_the_text(library, fonts, quick, monkeypatch):
    library.scan(save([build_font("Elm"), build_font("Fir")], fonts / "both.ttc"))
    for largest, partial, characters in ((10**6, False, 95), (10, True, 2)):
        monkeypatch.setattr(web, "LARGEST_WHOLE", largest)
        made = web_font(library.show("Fir")[0], "ab")
        font = TTFont(io.BytesIO(made.data))
        assert font["name"].getDebugName(1) == "Fir"
        assert (made.partial, len(font.getBestCmap())) == (partial, characters)
