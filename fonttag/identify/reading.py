"""Read a line of text by fitting to it the letters of faces that look like it.

The reading has only to give the same shapes: "l" for "I" does no harm.
"""

import math
import string
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from fonttag.fonts.typeface import Box, Ink, Typeface
from fonttag.identify.finding import otsu_level
from fonttag.identify.lines import LINE_HEIGHT, fit_to_line
from fonttag.identify.recogniser import Floats

_CHARACTERS = string.ascii_letters + string.digits + ".,-&!?"
_FRAMINGS = ("HS", "do", "dp", "o", "op")
"""Letters that reach as high and as low as a line may. The one that fits gives the size."""
_SHRINK = 2
_ROWS, _CELL = LINE_HEIGHT // _SHRINK, 56
_EM, _CANVAS, _BASELINE = 36, 60, 42
_BLUR = 0.8
_LETTER_COST = 3
_SPACE = 0.15


@dataclass(frozen=True)
class Transcript:
    text: str
    framing: str
    """Letters that reach as far up and down as the line's ink."""


class Reader:
    """Holds each letter of these faces at each size."""

    def __init__(self, faces: Sequence[Typeface]) -> None:
        letters = [(face, c, box) for face in faces for c in _CHARACTERS if (box := face.box(c))]
        self._characters = [character for _, character, _ in letters]
        fits = {f: np.array([fit_to_line(f, each) for each in _FRAMINGS]) / _SHRINK for f in faces}
        placings = np.reshape([fits[face] for face, *_ in letters], (-1, len(_FRAMINGS), 2))
        self._sizes, baselines = placings.T
        shapes = np.zeros((*self._sizes.shape, _ROWS, _CELL), np.float32)
        for face, fit in fits.items():
            own = [number for number, letter in enumerate(letters) if letter[0] is face]
            shapes[:, own] = _at_each_size(face, [letters[number][1:] for number in own], fit)
        self._advances = self._sizes * [box.advance for *_, box in letters]
        inks = self._sizes * [box.right - box.left for *_, box in letters]
        self._widths = np.minimum(inks, self._advances).round().astype(int).clip(2, _CELL)
        # Each letter is cut to its own columns, so that no ink is accounted for twice.
        before_end = (_CELL + self._widths[..., None]) // 2 - np.arange(_CELL)
        is_own = (before_end > 0) & (before_end <= self._widths[..., None])
        self._shapes = (shapes * is_own[:, :, None]).reshape(-1, _ROWS * _CELL)
        self._costs = np.square(self._shapes).sum(1) + _LETTER_COST
        # An "i" whose dot is out of sight would pass for any stem.
        self._costs[(self._sizes * [box.top for *_, box in letters] > baselines).ravel()] = np.inf

    def read(self, line: Ink) -> Transcript:
        if not self._characters:
            return Transcript("", "")
        padded = np.pad(_levelled(line), ((0, 0), (_CELL // 2, _CELL // 2)))
        cells = sliding_window_view(padded, (_ROWS, _CELL))[0].reshape(-1, _ROWS * _CELL)
        # By how much each letter, with its middle in each column, would lower the squared error.
        gains = (2 * cells @ self._shapes.T - self._costs).reshape(len(cells), *self._widths.shape)
        kind, placed = _best_row(gains, self._widths)
        text, end = "", np.inf
        for letter, middle in placed:
            half = self._advances[kind, letter] / 2
            is_apart = middle - half - end > _SPACE * self._sizes[kind, letter]
            text, end = text + " " * int(is_apart) + self._characters[letter], middle + half
        return Transcript(text, _FRAMINGS[kind])


def _at_each_size(
    face: Typeface, letters: list[tuple[str, Box]], fits: NDArray[np.floating]
) -> Floats:
    """Centred and blurred, for each size and baseline. Scaling is quicker than drawing again."""
    drawn = np.zeros((len(letters), _CANVAS, _CANVAS), np.float32)
    for canvas, (character, box) in zip(drawn, letters, strict=True):
        left = (_CANVAS - (box.left + box.right) * _EM) / 2
        canvas += face.draw(character, _EM, (_CANVAS, _CANVAS), (left, _BASELINE))

    def scaling(count: int, anchor: float, old_anchor: float, zoom: float) -> Floats:
        places = anchor + (np.arange(_CANVAS) + 0.5 - old_anchor) * zoom
        bell = np.exp(-0.5 * ((np.arange(count)[:, None] + 0.5 - places) / _BLUR) ** 2)
        weights: Floats = (bell * (bell > 1e-3) * zoom / (_BLUR * math.sqrt(math.tau))).astype(
            np.float32
        )
        return weights

    return np.array(
        [
            scaling(_ROWS, baseline, _BASELINE, size / _EM)
            @ (drawn / 255)
            @ scaling(_CELL, _CELL / 2, _CANVAS / 2, size / _EM).T
            for size, baseline in fits
        ]
    )


def _levelled(line: Ink) -> Floats:
    """Paper at 0 and ink at 1, blurred as the letters are."""
    level = otsu_level(line)
    paper, ink = np.median(line[line <= level]), np.percentile(line[line >= level], 75)
    small = np.asarray(Image.fromarray(line).reduce(_SHRINK), np.float32)
    levels = ((small - paper) / max(ink - paper, 1)).clip(0, 1).astype(np.float32)
    blurred: Floats = ndimage.gaussian_filter(levels, _BLUR, truncate=2)
    return blurred


def _best_row(gains: Floats, widths: NDArray[np.int_]) -> tuple[int, list[tuple[int, int]]]:
    """The letters side by side that gain most: their framing, and each number with its middle."""
    columns, kinds, letters = gains.shape
    padded = np.pad(gains, ((_CELL, 0), (0, 0), (0, 0)), constant_values=-np.inf)
    each_kind, each_letter = np.arange(kinds)[:, None], np.arange(letters)
    best, last = np.zeros((len(padded), kinds)), np.zeros((len(padded), kinds), int)
    for end in range(_CELL, _CELL + columns):
        totals = best[end - widths, each_kind] + padded[end - widths // 2, each_kind, each_letter]
        last[end], best[end] = totals.argmax(1), np.maximum(totals.max(1), best[end - 1])
    kind, end, placed = int(best[-1].argmax()), len(best) - 1, []
    while end >= _CELL:
        step = 1
        if best[end, kind] > best[end - 1, kind]:
            step = int(widths[kind, last[end, kind]])
            placed.append((int(last[end, kind]), end - _CELL - step // 2))
        end -= step
    return kind, placed[::-1]
