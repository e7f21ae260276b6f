"""Find the lines of text in a picture, be it one word or a whole page."""

import math
from collections import Counter
from itertools import compress

import numpy as np
from PIL import Image

from fonttag.identify.cutting import Frame, cut
from fonttag.identify.finding import propose_lines
from fonttag.identify.lettering import Line, look_at, stroke_density
from fonttag.identify.reading import read
from fonttag.identify.recogniser import Recogniser
from fonttag.identify.rows import propose_rows
from fonttag.identify.splitting import parts_of

_MOST_PROPOSALS, _MOST_LOOKED_AT, _MOST_ROWS = 48, 12, 600
_FIRST_LOOK, _MOST_PARTED = 2, 12
_GLIMPSE = 6.2
"""How much of a line a first look takes in, in heights: two windows."""
_PRINT, _MOST_WITHIN = 6, 2
_FILLS, _CLEARER_TURNED = 0.2, 0.85


def find_lines(picture: Image.Image, recogniser: Recogniser) -> list[Line]:
    """Lines that do not overlap, the clearest first."""

    def glimpse(frame: Frame) -> tuple[Frame, Image.Image]:
        return frame, cut(picture, frame.start(_GLIMPSE))

    rows = _of_every_size(propose_rows(picture))
    others = [f for f in propose_lines(picture) if not any(map(f.repeats, rows))]
    cuts = list(map(glimpse, sorted(others, key=lambda frame: -frame.width)[:_MOST_PROPOSALS]))
    cuts.sort(key=lambda each: -stroke_density(each[1]) * math.sqrt(each[0].width))
    lines = look_at([*cuts[:_MOST_LOOKED_AT], *map(glimpse, rows)], recogniser, _FIRST_LOOK)
    found = _apart([line for line in lines if _is_lettering(line, picture)])
    found = [line for line in found if not _is_upside_down(line)] or found
    for line in sorted(found, key=lambda line: -line.frame.height)[:_MOST_PARTED]:
        parts = look_at(map(glimpse, parts_of(line, picture, recogniser)), recogniser, _FIRST_LOOK)
        if parts and all(part.is_sure for part in parts):
            found.remove(line)
            found += parts
    return sorted(found, key=lambda line: -line.promise)


def _is_lettering(line: Line, picture: Image.Image) -> bool:
    """Strokes that fill the picture get the benefit of the doubt: embossed, shaded or worn."""
    fills = line.frame.width * line.frame.height > _FILLS * picture.width * picture.height
    return line.is_lettering(two_toned=0.5 if fills else 0.7)


def _is_upside_down(line: Line) -> bool:
    """So is the lower half of words that run all the way around a circle."""
    if not line.frame.bend or line.frame.bend.radius > 0:
        return False
    return read(line.ink[::-1, ::-1]).doubt < _CLEARER_TURNED * read(line.ink).doubt


def _of_every_size(frames: list[Frame]) -> list[Frame]:
    """The longest of each height in turn, so that a page of small print hides no heading."""
    taken: Counter[int] = Counter()

    def turn(frame: Frame) -> int:
        taken[size := round(4 * math.log2(frame.height))] += 1
        return taken[size]

    return sorted(sorted(frames, key=lambda frame: -frame.width), key=turn)[:_MOST_ROWS]


def _apart(lines: list[Line]) -> list[Line]:
    """Of lines in one place the clearest stays. Small print may stand within a flourish."""
    lines = sorted(lines, key=_framing, reverse=True)
    boxes = np.array([line.frame.box for line in lines]).reshape(-1, 4)
    starts, ends = boxes[:, :2], boxes[:, :2] + boxes[:, 2:]
    heights = np.array([line.frame.height for line in lines])
    is_print = np.array([line.is_sure and line.frame.length > _PRINT for line in lines], bool)
    kept = np.zeros(len(lines), bool)
    for number, line in enumerate(lines):
        near = ((starts < ends[number]) & (starts[number] < ends)).all(1)
        within = near & is_print & (3 * heights < heights[number])
        around = is_print[number] & (heights > 3 * heights[number])
        rivals = np.flatnonzero(near & kept & ~within & ~around)
        kept[number] = within.sum() <= _MOST_WITHIN and not any(
            line.frame.overlaps(lines[rival].frame) for rival in rivals
        )
    return list(compress(lines, kept))


def _framing(line: Line) -> float:
    """Of two frames around the same letters, the lower is level and holds less clutter."""
    return line.promise * line.is_text**20 / math.sqrt(line.frame.height)
