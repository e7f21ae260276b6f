"""Measure a face as a type designer would, whatever weight and width it declares."""

from statistics import fmean, median
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from fonttag.fonts.typeface import Typeface
from fonttag.specimens.alphabet import LATIN, Alphabet

_SIDE = 96
_RAYS = 32


class Proportions(NamedTuple):
    """Lengths are in capital heights. What cannot be measured is NaN."""

    weight: float = np.nan
    """The thickness of the sides of the o."""
    width: float = np.nan
    """The mean advance of the small letters."""
    contrast: float = np.nan
    """The thickest part of the o over its thinnest."""
    x_height: float = np.nan


def measure_proportions(face: Typeface, alphabet: Alphabet) -> Proportions:
    if alphabet.script != LATIN:
        return Proportions()
    (foot, capital), boxes = alphabet.body(), alphabet.boxes
    side, contrast = _bowl(face, alphabet)
    width = fmean(boxes[letter].advance for letter in ascii_lowercase)
    x_height = median(boxes[letter].top for letter in "uvwxz") - foot
    return Proportions(side / capital, width / capital, contrast, x_height / capital)


def _bowl(face: Typeface, alphabet: Alphabet) -> tuple[float, float]:
    """The thickness in ems of the o's sides, and its contrast if it is a plain ring."""
    box = alphabet.boxes["o"]
    across, tall = box.right - box.left, box.top - box.bottom
    size = (_SIDE - 4) / max(across, tall)
    middle = (box.left + box.right) / 2 * size, (box.top + box.bottom) / 2 * size
    origin = _SIDE / 2 - middle[0], _SIDE / 2 + middle[1]
    ink = face.draw(alphabet.spell("o"), size, (_SIDE, _SIDE), origin) / 255
    side = float(ink[_SIDE // 2 - 2 : _SIDE // 2 + 2].sum()) / 4 / 2 / size

    # Rays from the middle, as complex numbers. Each crosses a ring once.
    angles, steps = np.arange(_RAYS) * 2 * np.pi / _RAYS, np.linspace(0, 0.75, 3 * _SIDE)
    rays = size * (across * np.cos(angles) + 1j * tall * np.sin(angles))
    points = rays[:, None] * steps + (1 + 1j) * _SIDE / 2
    rows, columns = (part.astype(int).clip(0, _SIDE - 1) for part in (points.imag, points.real))
    along = ink[rows, columns]
    if ink[_SIDE // 2, _SIDE // 2] or not along.any(axis=1).all():
        return side, np.nan
    lengths = along.sum(axis=1) * steps[1]
    centres = rays * (along @ steps) / along.sum(axis=1)
    # A ray that meets the stroke at a slant runs through more ink than the stroke is thick.
    stroke = np.roll(centres, 1) - np.roll(centres, -1)
    thickness = lengths * abs((rays * stroke.conj()).imag) / abs(stroke)
    thin, thick = np.percentile(thickness, [8, 92])
    return side, float(thick / thin)
