"""What a request takes for granted, on a catalog whose looks are set here."""

import numpy as np
import pytest

from fontmaker import ASCII, make_font
from fonttag import Catalog, Library, Query, Tag, search_catalog
from fonttag.catalog.columns import read_columns
from fonttag.search.parsing.languages import find_language

LOOKS = """sans serif slab text humanist-sans old-style display condensed wide small-caps western
monospace bold italic regular glyphic"""
TAGS = [Tag(name) for name in LOOKS.split()]
GREEK = ASCII + find_language("el").letters
STYLES = {
    "Regular": {},
    "SemiBold": {"weight_class": 600},
    "Italic": {"slant": 0.2},
    "Bold Italic": {"weight_class": 700, "slant": 0.2},
}
# The special cuts score higher than the ordinary faces, so only the rules put them behind.
# (family, style): (score, tags, characters)
FACES = {
    ("Tight", "Regular"): (0.95, "sans condensed display", ASCII),
    ("Spread", "Regular"): (0.94, "sans wide", ASCII),
    ("Logo", "Regular"): (0.93, "sans small-caps", ASCII),
    ("Noto Sans Runic", "Regular"): (0.92, "sans text", ASCII + "ᚠ"),
    ("Code", "Regular"): (0.91, "sans text monospace", ASCII),
    ("Duet Sans", "Regular"): (0.9, "sans text", ASCII),
    ("Duet Serif", "Regular"): (0.85, "serif text", GREEK),
    ("Homer", "Regular"): (0.88, "serif text old-style", GREEK + "ἀἄᾳῶῥὧᾷ"),
    ("Homer", "SemiBold"): (0.95, "serif text old-style", ASCII),
    ("Homer", "Italic"): (0.88, "serif text italic", ASCII),
    ("Homer", "Bold Italic"): (0.88, "serif bold italic", ASCII),
    ("Saloon", "Regular"): (0.95, "slab western", ASCII),
    ("Brick", "Regular"): (0.8, "slab", ASCII),
    ("Linux Biolinum", "Italic"): (0.5, "glyphic italic", ASCII),
    ("Marcellus", "Regular"): (0.5, "glyphic", ASCII),
}


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    folder = tmp_path_factory.mktemp("expectations")
    for number, ((family, style), (_, _, characters)) in enumerate(FACES.items()):
        path, stem = folder / "fonts" / f"{number}.ttf", 40 + 3 * number
        make_font(path, family, style, stem=stem, characters=characters, **STYLES[style])
    library = Library(folder / "home")
    library.scan(folder / "fonts")
    library.catalog().save(folder / "catalog")
    rows = [FACES[face.family, face.style] for face in library.faces()]
    scores = [[its if t.name in tags.split() else 0.01 for its, tags, _ in rows] for t in TAGS]
    looks = {"scores": np.float32(scores), "embeddings": np.eye(len(rows), dtype=np.float32)}
    return Catalog(read_columns(folder / "catalog")[1] | looks, TAGS)


def names(catalog, words, **options):
    results = search_catalog(catalog, Query(words, **options))
    return [match.name.removesuffix(" Regular") for match in results]


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("sans", "Duet Sans"),
        ("condensed sans", "Tight"),
        ("wide sans", "Spread"),
        ("display sans", "Tight"),
        ("slab", "Brick"),
        ("western slab", "Saloon"),
        ("text serif", "Homer"),
        ("sans for a price list", "Duet Sans"),
        ("sans for a novel", "Duet Sans"),
        ("Optima", "Marcellus"),
        ("Optima italic", "Linux Biolinum Italic"),
    ],
)
def test_special_cut_leads_only_when_asked_for(catalog, words, first):
    assert names(catalog, words)[0] == first


def test_all_and_a_text_take_the_scores_as_they_are(catalog):
    assert names(catalog, "sans", all=True)[:4] == ["Tight", "Spread", "Logo", "Noto Sans Runic"]
    assert names(catalog, "sans", text="a")[0] == "Noto Sans Runic"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("greek serif", ["Homer", "Duet Serif"]),
        ("polytonic greek serif", ["Homer"]),
        ("letters:ᾳ", ["Homer"]),
        ("serif with a matching sans", ["Duet Serif"]),
        ("sans and serif superfamily, sans", ["Duet Sans"]),
    ],
)
def test_letters_and_series(catalog, words, expected):
    assert names(catalog, words) == expected


@pytest.mark.parametrize(
    ("words", "read_as"),
    [
        ("with bold and italic open licence serif", "serif + style:bold + style:italic"),
        ("serif with italic greek", "serif + style:italic"),
        ("serif with bold open licence", "serif + style:bold"),
        ("serif with italic letters", "serif + italic"),
        ("sans for a novel", "sans + novel (text)"),
        ("serif for a novel", "serif + novel (serif, text, old-style)"),
    ],
)
def test_reading(catalog, words, read_as):
    assert str(search_catalog(catalog, Query(words)).reading).startswith(read_as)
