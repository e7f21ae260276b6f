"""Bold and italic words stay so in another font."""

import pytest

from fonttag_inkscape.extension.css import CssFont
from fonttag_inkscape.extension.emphasis import Body


def font(name):
    return CssFont("A", int(name.rstrip("i")), "italic" if name.endswith("i") else "normal")


def carried(spans, new, slanting=None):
    """The first span is the text object itself. Each has one letter."""
    body = Body.of(spans[0], [(span, 1) for span in spans])
    return [body.carry(span, new, slanting or {}) for span in spans]


@pytest.mark.parametrize(
    ("before", "chosen", "after"),
    [
        ("400 700 400i 700i", "400", "400 700 400i 700i"),
        ("400 700 400i 700i", "300", "300 700 300i 700i"),
        ("400 500", "400", "400 700"),
        ("400 700 700 700", "300", "300 700 700 700"),
        ("400 400i 400i", "400", "400 400i 400i"),
        ("400 400 300", "500", "500 500 300"),
        ("700 700", "400", "400 400"),
        ("700i 700i", "400", "400 400"),
        ("400 700", "700", "700 900"),
        ("700 900", "400", "400 700"),
        ("400 700", "900", "900 1000"),
        ("400 400 400i", "400i", "400i 400i 400"),
        ("400i 400i 400", "400", "400 400 400i"),
    ],
)
def test_spans_stand_out_as_they_did(before, chosen, after):
    assert carried([*map(font, before.split())], font(chosen)) == [*map(font, after.split())]


def test_a_variable_font_is_emphasised_by_its_axes():
    old = [CssFont("A", axes={"wght": 380}), CssFont("A", axes={"wght": 640, "ital": 1})]
    new = CssFont("B", axes={"opsz": 14, "wght": 400, "slnt": 0})
    bold_italic = CssFont("B", 700, "italic", axes={"opsz": 14, "wght": 700, "slnt": -10})
    assert carried(old, new, {"slnt": -10}) == [new, bold_italic]


def test_emphasis_outlasts_a_font_that_cannot_show_it():
    body, span = carried([font("400"), font("700")], font("900"))
    read_again = [body, body.under(span.properties())]
    assert carried(read_again, font("400")) == [font("400"), font("700")]
