"""Part a line where its font changes, as in a logo or after a bold lead-in."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from PIL import Image

from fonttag.identify.cutting import Frame, as_ink, cut
from fonttag.identify.finding import otsu_level
from fonttag.identify.lettering import Line
from fonttag.identify.lines import INK_HEIGHT, MARGIN
from fonttag.identify.recogniser import Recogniser, unit

_SHORTEST_PART, _LONGEST = 2.2, 30
"""In heights."""
_SPACE = 8
_OTHER_FONT = 0.3


def parts_of(line: Line, picture: Image.Image, recogniser: Recogniser) -> list[Frame]:
    """A frame for each side of the change; none if the line is in one font."""
    frame = line.frame
    if not 2 * _SHORTEST_PART < frame.length < _LONGEST:
        return []
    ink = as_ink(cut(picture, frame), frame.dark)
    inked = (ink > otsu_level(ink))[MARGIN - 1 : MARGIN + INK_HEIGHT + 1]
    columns = np.flatnonzero(inked.any(0))
    edges, shortest = [0], _SHORTEST_PART * INK_HEIGHT
    for before, after in pairwise(columns):
        if after - before > _SPACE and edges[-1] + shortest < before < ink.shape[1] - shortest:
            edges.append(int(before + after) // 2)
    if len(edges) < 2:
        return []
    words = recogniser.look(np.split(ink, edges[1:], axis=1), 2)
    sums = np.cumsum([word.is_text @ word.embeddings for word in words], 0)
    alike = (unit(sums[:-1]) * unit(sums[-1] - sums[:-1])).sum(1)
    if alike.min() > _OTHER_FONT:
        return []
    is_before = np.arange(ink.shape[1]) < edges[alike.argmin() + 1]
    parts, pixel = [], frame.height / INK_HEIGHT
    for own in (is_before, ~is_before):
        rows, across = np.nonzero(inked & own)
        left, right = frame.left + pixel * (np.array([across.min(), across.max() + 1]) - MARGIN)
        top, bottom = frame.top + pixel * (np.array([rows.min(), rows.max() + 1]) - 1)
        parts.append(replace(frame, left=left, top=top, right=right, bottom=bottom))
    return parts
