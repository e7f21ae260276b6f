"""Lay a drawn line over a seen one that says the same, and tell how well they agree."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from fonttag.fonts.typeface import Ink
from fonttag.identify.recogniser import Floats

Perspective = NDArray[np.float64]
"""A 3 × 3 map from the seen line to the drawn one, each taken to run from -1 to 1 both ways."""

_COARSE_TO_FINE = ((4, 1.5), (2, 0.7))
"""How much each round shrinks the lines, and then blurs them."""
_STEPS, _DAMPING = 3, 0.01
_PIECE, _SLIP = 32, 5
_BLURS = (1, 2.2)


@dataclass(frozen=True)
class Placing:
    drawn: Ink
    perspective: Perspective
    fit: float
    """A rough correlation, from -1 to 1."""
    stretch: float
    """How much wider or narrower the letters had to be made, as the logarithm of the factor."""
    shear: float
    """How far they had to be slanted, as a slope."""


class Overlay:
    """A camera sees a line in perspective, so each drawing is put into the one that suits it."""

    def __init__(self, seen: Ink) -> None:
        self.seen = seen
        self._rounds = [_Round(seen, *each) for each in _COARSE_TO_FINE]

    def place(self, drawn: Ink) -> Placing:
        perspective = np.eye(3)
        for each in self._rounds:
            fit = each.improve(perspective, drawn)
        # In pixels: both lines have one height.
        across = perspective[0] * drawn.shape[1] / perspective[1, 1]
        wider, slope = np.abs(across[:2]) / self.seen.shape[::-1]
        return Placing(drawn, perspective, fit, abs(math.log(wider)), slope)

    def compare(self, placing: Placing) -> tuple[Ink, float]:
        """The drawing as the camera would have seen it, and its correlation with what was seen."""
        stretched = Image.fromarray(placing.drawn).resize(self.seen.shape[::-1])
        placed = _warp(stretched, placing.perspective).astype(np.float32)
        seen = ndimage.gaussian_filter(self.seen, 0.7, output=np.float32)
        slipped = _slipped(placed, seen)
        sharp, soft = (ndimage.gaussian_filter(slipped, blur) for blur in _BLURS)
        # Blur, contrast and uneven light are the picture's and not the font's.
        along = np.broadcast_to(np.linspace(-1, 1, seen.shape[1], dtype=np.float32), seen.shape)
        light = np.array([along**0, along, along**2])
        parts = np.concatenate([[soft], sharp * light, light]).reshape(-1, seen.size).astype(float)
        shares = np.linalg.lstsq(parts @ parts.T, parts @ seen.ravel())[0]
        made = (shares @ parts).reshape(seen.shape)
        # After least squares, the ratio of the spreads is the correlation.
        return made.clip(0, 255).astype(np.uint8), float(made.std() / (seen.std() + 1e-6))


class _Round:
    """Gauss-Newton steps on a perspective at one scale (Lucas and Kanade 1981)."""

    def __init__(self, seen: Ink, shrink: int, blur: float) -> None:
        self._size, self._blur = (seen.shape[1] // shrink, seen.shape[0] // shrink), blur
        self._seen = _standard(np.asarray(self._small(seen)))
        y, x = np.meshgrid(
            *((2 * np.arange(n) + 1) / n - 1 for n in self._size[::-1]), indexing="ij"
        )
        down, across = np.gradient(self._seen, y[:, 0], x[0])
        effects = [across * x, across * y, across, down * x, down * y, down]
        effects.append(-x * (across * x + down * y))
        slopes = np.reshape(effects, (len(effects), -1))
        curves = slopes @ slopes.T
        self._step = np.linalg.solve(curves + np.diag(_DAMPING * curves.diagonal() + 1e-6), slopes)

    def improve(self, perspective: Perspective, drawn: Ink) -> float:
        """Change the perspective in place. Returns the correlation."""
        small = self._small(drawn)
        for _ in range(_STEPS):
            placed = _standard(_warp(small, perspective))
            perspective.flat[: len(self._step)] += self._step @ (self._seen - placed).ravel()
        return float((placed * self._seen).mean())

    def _small(self, line: Ink) -> Image.Image:
        small = np.asarray(Image.fromarray(line).resize(self._size, Image.Resampling.BOX))
        return Image.fromarray(ndimage.gaussian_filter(small, self._blur, output=np.float32))


def _warp(line: Image.Image, perspective: Perspective) -> Floats:
    centring = np.array([[2 / line.width, 0, -1], [0, 2 / line.height, -1], [0, 0, 1]])
    in_pixels = np.linalg.solve(centring, perspective @ centring).ravel()
    terms = (in_pixels[:8] / in_pixels[8]).tolist()
    return np.asarray(
        line.transform(line.size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR)
    )


def _slipped(placed: Floats, seen: Floats) -> Floats:
    """Each piece moved to where it fits, since programs round letters to different pixels."""
    width = seen.shape[1]
    shifted = sliding_window_view(np.pad(placed, ((0, 0), (_SLIP, _SLIP))), width, 1)
    products = np.einsum("hsw,hw->sw", shifted, seen - seen.mean())
    best = np.add.reduceat(products, np.arange(0, width, _PIECE), 1).argmax(0)
    slipped: Floats = shifted[:, best.repeat(_PIECE)[:width], np.arange(width)]
    return slipped


def _standard(values: Floats) -> Floats:
    centred: Floats = values - values.mean()
    return centred / (math.sqrt(np.vdot(centred, centred) / centred.size) + 1e-6)
