"""Partners, on a catalog whose scores are set here and owe nothing to a model."""

import numpy as np
import pytest
from PIL import Image

from fontmaker import make_font
from fonttag import (
    Catalog,
    Library,
    Query,
    Tag,
    UsageError,
    draw_match,
    draw_sample,
    pair_catalog,
)
from fonttag.catalog.columns import read_columns
from fonttag.catalog.lookup import find_rows

TAGS = "sans serif script text display bold italic symbols humanist-sans wacky"
STYLES = {
    "Regular": ({}, ""),
    "Bold": ({"weight_class": 700}, "bold"),
    "Black": ({"weight_class": 900}, "bold"),
    "Italic": ({"slant": 0.2}, "italic"),
}
# family: (its tags, its styles)
FAMILIES = {
    "Book": ("serif text", "Regular Bold Black Italic"),
    "Plain": ("sans text humanist-sans", "Regular Bold Italic"),
    "Lone": ("sans text", "Regular"),
    "Duo Sans": ("sans text humanist-sans", "Regular Bold Italic"),
    "Duo Serif": ("serif text", "Regular Bold Italic"),
    "Poster": ("serif display", "Regular"),
    "Quill": ("script display", "Regular"),
    "Zany": ("sans display wacky", "Regular"),
    "Icons": ("symbols", "Regular"),
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("partners")
    faces = [
        (family, style) for family, (_, styles) in FAMILIES.items() for style in styles.split()
    ]
    for number, (family, style) in enumerate(faces):
        path = folder / "fonts" / f"{family}-{style}.ttf"
        make_font(path, family, style, stem=50 + 4 * number, **STYLES[style][0])
    library = Library(folder / "home")
    library.scan(folder / "fonts")
    return library


@pytest.fixture(scope="module")
def catalog(library):
    library.catalog().save(library.home / "saved")
    own = [f"{FAMILIES[f.family][0]} {STYLES[f.style][1]}".split() for f in library.faces()]
    arrays = read_columns(library.home / "saved")[1] | {
        "scores": np.float32(
            [[0.98 if tag in its else 0.01 for its in own] for tag in TAGS.split()]
        ),
        "embeddings": np.eye(len(own), dtype=np.float32),
    }
    return Catalog(arrays, map(Tag, TAGS.split()))


def pair(catalog, font, words="", role=None, **options):
    return pair_catalog(catalog, find_rows(catalog, font)[0], Query(words, **options), role=role)


@pytest.mark.parametrize(
    ("font", "words", "role", "expected"),
    [
        ("Poster", "", None, ["Duo Sans", "Plain", "Book", "Duo Serif", "Lone"]),
        ("Poster", "serif", None, ["Book", "Duo Serif"]),
        ("Plain Bold", "", None, ["Book", "Duo Serif", "Duo Sans", "Lone"]),
        ("Duo Sans Bold", "", None, ["Duo Serif", "Book", "Plain", "Lone"]),
        ("Plain Regular", "", "heading", ["Book", "Duo Serif", "Duo Sans", "Lone"]),
        ("Plain Regular", "", None, ["Book Bold", "Duo Serif Bold", "Poster"]),
        ("Duo Serif Regular", "", None, ["Duo Sans Bold", "Plain Bold", "Book Bold"]),
        ("Book Regular", "script", None, ["Quill"]),
    ],
)
def test_partners(catalog, font, words, role, expected):
    names = [match.name.removesuffix(" Regular") for match in pair(catalog, font, words, role)]
    assert names[: len(expected)] == expected
    assert "Icons" not in names
    assert not any(
        name.startswith(font.removesuffix(" Regular").removesuffix(" Bold")) for name in names
    )


@pytest.mark.parametrize(
    ("font", "partner", "reason"),
    [
        ("Poster", "Plain", "sans against serif, similar x-height, has bold and italic"),
        ("Poster", "Lone", "sans against serif, similar x-height, no bold or italic"),
        ("Poster", "Book", "another serif, similar x-height, has bold and italic"),
        ("Poster", "Quill", "script against serif, similar x-height, not for long text"),
        ("Duo Sans Regular", "Duo Serif", "serif against sans, same series, stands out as bold"),
    ],
)
def test_reasons(catalog, font, partner, reason):
    [match] = pair(catalog, font, name=partner)
    assert [each.label for each in match.reasons] == [reason]


def test_a_wrong_role_is_named(catalog):
    with pytest.raises(UsageError, match="heading or body, not “title”"):
        pair(catalog, "Poster", role="title")


@pytest.mark.parametrize(
    ("role", "heading", "body"), [("heading", "Poster", "Lone"), ("body", "Lone", "Poster")]
)
def test_the_heading_is_set_over_the_body(library, role, heading, body):
    [match] = library.pair("Poster", role=role, name="Lone", all=True)
    assert [face.family for face in match.pair] == [heading, body]
    ink = draw_match(match, "Hello", 100, 900)
    above, below = (
        draw_sample(f, "Hello", size, 900) for f, size in zip(match.pair, (100, 40), strict=True)
    )
    assert np.array_equal(ink[: len(above), : above.shape[1]], above)
    assert np.array_equal(ink[-len(below) :, : below.shape[1]], below)


def test_a_lacking_classic_is_paired_by_its_stand_in(fonts, tmp_path):
    make_font(fonts / "a.ttf", "Carlito")
    make_font(fonts / "b.ttf", "Other", stem=150)
    library = Library(tmp_path / "own")
    library.scan(fonts)
    partners = library.pair("Calibri", all=True)
    assert [match.family for match in partners] == ["Other"]
    assert partners.notes[0] == "Calibri is not in the library: Carlito Regular stands in for it."


def test_the_command(library, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("FONTTAG_HOME", str(library.home))
    asked = ("Poster", "--name", "Lone", "--all")
    result = cli("pair", *asked, "--role", "body", "--json", "--sheet", tmp_path / "pair.png")
    assert [(face["family"], face["role"]) for face in result.json] == [("Lone", "heading")]
    assert "Headings for Poster Regular" in result.err
    cli("similar", *asked, "--sheet", tmp_path / "alone.png")
    with Image.open(tmp_path / "pair.png") as both, Image.open(tmp_path / "alone.png") as one:
        assert both.height > one.height
    assert cli("pair", *asked, "--role", "title").status == 2
