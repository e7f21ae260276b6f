"""A family's styles: its four for documents, and what a search can ask of them."""

import pytest
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from fontmaker import make_font, make_variable_font
from fonttag import Axis

pytestmark = pytest.mark.usefixtures("quick")

# family: {style: (declared weight, declared slant)}
STATIC = {
    "Full": {
        "Light": (300, 0),
        "Light Italic": (300, 0.2),
        "Regular": (400, 0),
        "Italic": (400, 0.2),
        "SemiBold": (600, 0),
        "Bold": (700, 0),
        "Bold Italic": (700, 0.2),
        "Black": (900, 0),
    },
    "Full Cond": {"Regular": (400, 0)},
    "Careless": {"Bold": (400, 0), "Italic": (400, 0), "Regular": (400, 0)},
    "Heavy Only": {"Bold": (700, 0)},
    "Sizes": {"10 Regular": (400, 0), "5 Bold": (700, 0), "10 Demibold": (600, 0)},
    ".System": {"Regular": (400, 0)},
}


@pytest.fixture(autouse=True)
def families(library, fonts, quick):
    for family, styles in STATIC.items():
        for number, (style, (weight, slant)) in enumerate(styles.items()):
            options = {"weight_class": weight, "slant": slant, "stem": 40 + 20 * number}
            make_font(fonts / f"x{family}-{style}.ttf", family, style, **options)
    make_variable_font(fonts / "flex.ttf", "Flex", [("Thin", 100)], axes={"slnt": (-10, 0, 0)})
    make_variable_font(fonts / "wide.ttf", "Bellows", axes={"wdth": (62.5, 100, 125)})
    library.scan(fonts)


def test_the_four_styles_of_a_document(library):
    expected = {
        "Full": ["Regular", "Bold", "Italic", "Bold Italic"],
        "Full Black": ["Regular", "Bold", "Italic", "Bold Italic"],
        "Careless": ["Regular", "Bold", "Italic", None],
        "Heavy Only": ["Bold", None, None, None],
        "Sizes": ["10 Regular", "10 Demibold", None, None],
        "Flex": ["Regular", "Bold", "Italic", "Bold Italic"],
        "Bellows": ["Regular", "Bold", None, None],
    }
    four = ("regular", "bold", "italic", "bold_italic")
    found = {name: library.family(name).to_json() for name in expected}
    assert {name: [found[name][style] for style in four] for name in found} == expected


def test_axes_give_the_styles_that_no_instance_names(library, fonts):
    flex = library.family("Flex")
    assert (flex.styles, flex.bold_italic.path) == (["Thin"], fonts / "flex.ttf")
    assert flex.bold_italic.axes == {"wght": 700, "slnt": -10}
    assert flex.axes == {"wght": Axis(100, 100, 900), "slnt": Axis(-10, 0, 0)}
    assert flex.languages[:2] == ["English", "Swahili"]


def test_emphasis_keeps_the_weight_or_width_of_its_text(library):
    [light], [narrow] = library.show("Full Light"), library.show("Bellows ExtraCondensed")
    assert library.family("Full").variant(light, italic=True).style == "Light Italic"
    assert library.family("Bellows").variant(narrow, bold=True).style == "ExtraCondensed Bold"


def test_family_filters(passing):
    expected = {
        "style:bold": ["Bellows", "Careless", "Flex", "Full", "Sizes"],
        "style:italic": ["Careless", "Flex", "Full"],
        "style:bold-italic": ["Flex", "Full"],
        "-style:bold": [".System", "Full Cond", "Heavy Only"],
        "style:light": ["Bellows", "Flex", "Full"],
        "style:black": ["Bellows", "Flex", "Full"],
        "style:condensed": ["Bellows", "Full", "Full Cond"],
        "style:wide": ["Bellows"],
        "weights:5": ["Bellows", "Flex", "Full"],
        "weights:6": ["Bellows", "Flex"],
    }
    assert {fact: passing(fact) for fact in expected} == expected


def test_completeness_styles_and_the_families_of_the_system(library):
    catalog = library.catalog()
    scores = dict(zip(catalog.family_names, catalog.families.completeness.tolist(), strict=True))
    assert [scores[name] for name in ("Full", "Careless", "Heavy Only")] == [1, 0.5625, 0]
    assert [catalog.family_names[n] for n in catalog.families.hidden.nonzero()[0]] == [".System"]
    styles = catalog.styles(library.locate("Full Black")[1][0])
    assert styles[:5] == ("Regular", "Bold", "Italic", "Bold Italic", "Light")


@pytest.mark.parametrize(
    ("axis", "expected"),
    [
        ((62.5, 100, 100), {"Bold": 100, "ExtraCondensed Bold": 62.5}),
        ((100, 100, 125), {"Bold": 100, "Expanded Bold": 125}),
        ((25, 100, 100), {"Bold": 100, "UltraCondensed Bold": 25, "Condensed Bold": 75}),
        ((95, 100, 105), {"Bold": 100}),
    ],
)
def test_a_width_axis_gives_faces_where_none_is_named(library, tmp_path, axis, expected):
    path = make_variable_font(tmp_path / "a.ttf", "Squeeze", [("Bold", 700)], axes={"wdth": axis})
    library.scan(path)
    catalog, rows = library.locate(path)
    faces = catalog.faces(rows)
    assert {face.style: face.axes["wdth"] for face in faces} == expected
    drawn = catalog.proportions[rows, 1]
    assert drawn / drawn[0] == pytest.approx([face.width / 100 for face in faces], abs=0.01)


def test_a_family_of_its_own_goes_before_the_same_width_on_an_axis(library, tmp_path):
    axes = {"wdth": (75, 100, 100)}
    whole = make_variable_font(tmp_path / "a.ttf", "Squeeze", [("Regular", 400)], axes=axes)
    narrow = instantiateVariableFont(TTFont(whole), {"wght": 400, "wdth": 75})
    for record in narrow["name"].names:
        record.string = str(record).replace("Squeeze", "Squeeze Condensed")
    narrow["head"].fontRevision = 0.5  # an older release, which would otherwise come second
    narrow.save(own := tmp_path / "b.ttf")
    library.scan(whole, own)
    [face] = [face for face in library.faces() if own in face.paths]
    assert (face.family, face.paths) == ("Squeeze Condensed", (own, whole))
