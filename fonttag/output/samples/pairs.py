"""Draw a heading over its body text."""

import textwrap

import numpy as np

from fonttag.faces.face import Face
from fonttag.fonts.typeface import Ink
from fonttag.output.samples.drawing import draw_sample
from fonttag.search.partners import Partner
from fonttag.search.results import DEFAULT_PREVIEW

BODY_TEXT = (
    "A heading is seen and a page is read, so the two need not look alike. The eye should pass from"
    " one to the other without a jolt, and then forget the letters for 10 pages or 300, quite"
    " absorbed in what they say"
)
_BODY_SHARE = 0.4
_SMALLEST_BODY = 18
_LETTERS_IN_TWO_LINES_OF_AN_EM = 3.6


def draw_match(face: Face, text: str | None, size: float, width: int, shrink: float = 0.5) -> Ink:
    """As `draw_sample`, but a Partner is set together with the face that it goes with."""
    if not isinstance(face, Partner):
        return draw_sample(face, text, size, width, shrink)
    heading, body = face.pair
    small = max(_BODY_SHARE * size, _SMALLEST_BODY)
    letters = max(int(_LETTERS_IN_TWO_LINES_OF_AN_EM * width / small), len("A heading"))
    # The person's own text may be of a script that the English paragraph would not show.
    own = text and text != DEFAULT_PREVIEW
    paragraph = text if own else textwrap.shorten(BODY_TEXT, letters, placeholder="")
    above = draw_sample(heading, text, size, width, shrink)
    below = draw_sample(body, paragraph, small, width, shrink=1)
    top = len(above) + round(0.6 * small)
    ink = np.zeros((top + len(below), max(above.shape[1], below.shape[1])), np.uint8)
    ink[: len(above), : above.shape[1]] = above
    ink[top:, : below.shape[1]] = below
    return ink
