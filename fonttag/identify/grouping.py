"""Sort the lines of a picture by font, and choose the lettering that the picture is about."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from fonttag.identify.cutting import Frame, cut
from fonttag.identify.lettering import SURELY_TEXT, Lettering, Line, look_at
from fonttag.identify.recogniser import Recogniser

Group = list[Line]
"""The lines in one font, the most prominent first."""

MOST_FONTS = 12
_MOST_LINES, _CLOSE_LOOK, _CLOSE_HEIGHTS = 4, 10, 18
_SAME_FONT, _ADJOINING_BONUS = 0.62, 0.15
_SMALL_PRINT, _SMALL_BONUS = 16, 0.1
_DRAWINGS, _MOST_LIKE_A_DRAWING = ("symbols", "barcode", "redaction"), 0.025


def group_lines(lines: list[Line], recogniser: Recogniser, only_sure: bool = False) -> list[Group]:
    """A group for each font, the main one first.

    Rows of icons and the bars of a chart pass for text, if less surely. So a doubtful group is
    left out, unless the picture has nothing better.
    """
    groups = _by_font(lines)
    sure = [group for group in groups if _is_sure(group, recogniser)]
    if not (sure := sure if sure or only_sure else groups[:1]):
        return []
    clearest = sure[0][0]
    headings = [line for group in sure for line in group if _is_heading(line, clearest)]
    lead = max(headings, key=lambda line: line.frame.height, default=clearest)
    weightiest = sorted(sure, key=lambda group: (lead not in group, -_area(group)))[:MOST_FONTS]
    main, *others = weightiest
    return [led_by(lead, main), *sorted(others, key=lambda group: -group[0].frame.height)]


def led_by(lead: Line, group: Group) -> Group:
    return [lead, *(line for line in group if line is not lead)]


def look_closely(
    picture: Image.Image, group: Group, recogniser: Recogniser, upright: bool
) -> Lettering:
    """`upright` takes the camera's slant out."""
    frames = [replace(line.frame, slant=upright and line.camera_slant) for line in group]
    touching = _adjoining(frames)
    in_block = touching[0]
    while (grown := touching[in_block].any(0)).sum() > in_block.sum():
        in_block = grown
    chosen = sorted(
        (frames[n] for n in np.argsort(~in_block, kind="stable")[:_MOST_LINES]), key=_top
    )
    cuts = [(frame, cut(picture, frame.start(_CLOSE_HEIGHTS))) for frame in chosen]
    block = [frames[number] for number in np.flatnonzero(in_block)]
    return Lettering(look_at(cuts, recogniser, _CLOSE_LOOK), block, sorted(frames, key=_top))


def _by_font(lines: list[Line]) -> list[Group]:
    """Join the two groups whose lines are most alike on average, while any are alike enough."""
    if not lines:
        return []
    looks = np.array([line.seen.embedding for line in lines])
    alike = looks @ looks.T + _ADJOINING_BONUS * _adjoining([line.frame for line in lines])
    is_small = np.array([line.frame.height < _SMALL_PRINT for line in lines])
    alike += _SMALL_BONUS * (is_small | is_small[:, None])  # it is seen less steadily
    tree = linkage(squareform(2 - alike, checks=False), "average") if len(lines) > 1 else None
    numbers = [0] if tree is None else fcluster(tree, 2 - _SAME_FONT, "distance")
    groups: dict[int, Group] = {}
    for number, line in zip(numbers, lines, strict=True):
        groups.setdefault(number, []).append(line)
    return list(groups.values())


def _adjoining(frames: list[Frame]) -> NDArray[np.bool_]:
    """Which frames are next to each other as the lines of a paragraph are."""
    sides = [(f.left, f.top, f.right, f.bottom, f.tilt, f.dark) for f in frames]
    left, top, right, bottom, tilt, dark = np.array(sides).T[:, :, None]
    height = bottom - top
    near = (top - bottom.T < 1.5 * height) & (left - right.T < height) & (height < 1.5 * height.T)
    found: NDArray[np.bool_] = near & near.T & (dark == dark.T) & (abs(tilt - tilt.T) < 0.02)
    return found


def _is_sure(group: Group, recogniser: Recogniser) -> bool:
    drawings = [tag.name in _DRAWINGS for tag in recogniser.card.tags]
    # A word between stars is still a word, so each line counts by its most letter-like window.
    drawn = [line.seen.tags[:, drawings].sum(1).min() for line in group]
    return bool(
        np.median([line.is_text for line in group]) > SURELY_TEXT
        and np.median(drawn) < _MOST_LIKE_A_DRAWING
        and any(map(_is_word, group))
    )


def _is_word(line: Line) -> bool:
    """The shorter it is, the more likely a few icons or the corner of a QR code."""
    return (
        line.is_sure if line.frame.length > 3 else line.frame.length > 1.5 and line.is_text > 0.998
    )


def _is_heading(line: Line, clearest: Line) -> bool:
    """Small print makes the longer line, but people ask about the large letters."""
    is_clear = line.density > 0.4 * clearest.density
    return _is_word(line) and is_clear and line.frame.height > 1.25 * clearest.frame.height


def _area(group: Group) -> float:
    return sum(line.frame.width * line.frame.height for line in group)


def _top(frame: Frame) -> float:
    return frame.top
