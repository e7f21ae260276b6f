import pytest

from fonttag_inkscape.extension.css import CssFont, with_font

PLAIN = (
    "font-family:'A';font-weight:normal;font-style:normal;font-stretch:normal;"
    "font-variation-settings:normal;-inkscape-font-specification:'A, Normal'"
)


@pytest.mark.parametrize(
    ("style", "kept"),
    [
        ("", ""),
        ("fill: RED ; font-size:3mm;", "fill: RED;font-size:3mm;"),
        ("FONT-WEIGHT : bold;font-variation-settings:'wght' 850", ""),
        ("font-family:'a;b', serif;opacity:.5", "opacity:.5;"),
        ("fill:url(data:x;y)", "fill:url(data:x;y);"),
        ("font-feature-settings:'smcp'", "font-feature-settings:'smcp';"),
        ("font:italic 700 12.5px/1.2 'B 12px'", "font-size:12.5px;line-height:1.2;"),
        ("font:oblique 10deg x-large B", "font-size:x-large;line-height:normal;"),
        ("font:small-caps 80% B", "font-variant:small-caps;font-size:80%;line-height:normal;"),
    ],
)
def test_only_the_face_changes(style, kept):
    assert with_font(style, CssFont("A")) == kept + PLAIN


def test_a_variable_instance_names_every_axis():
    font = CssFont("Inter", 600, "italic", "semi-condensed", {"wght": 650.0, "slnt": -10.0})
    assert font.properties()["font-variation-settings"] == "'wght' 650, 'slnt' -10"
    assert font.description() == "Inter, Semi-Bold Italic Semi-Condensed @wght=650,slnt=-10"


def test_a_family_name_stays_one_string():
    font = CssFont("""a';fill:red;"\\""")
    assert font.properties()["font-family"] == '''"a';fill:red;\\"\\\\"'''
    assert with_font(with_font("", font), CssFont("A")) == PLAIN
