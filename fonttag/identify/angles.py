"""Tell from its ink how a line runs: at what tilt, around what circle, and how its stems lean."""

import numpy as np
from numpy.typing import NDArray

from fonttag.identify.cutting import Points

_TILTS = np.radians(np.arange(-40, 40.1, 0.5))
_SLANTS = np.linspace(-0.7, 0.7, 57)
_GAIN_WORTH_A_TILT, _GAIN_WORTH_A_BEND = 1.03, 1.05
_TRIES, _FEWEST_TO_CHOOSE_FROM = 200, 5
"""Among fewer marks, such as the words of a joined script, none can be told to be astray."""
_STEPS = np.linspace(-1, 1, 7)


def tilt_of(ink: Points) -> float:
    """The angle at which the ink falls most sharply into rows."""
    sharpness = _sharpness_by_tilt(_sample(ink, 6000))
    is_tilted = sharpness.max() > _GAIN_WORTH_A_TILT * sharpness[len(_TILTS) // 2]
    return float(_TILTS[sharpness.argmax()]) if is_tilted else 0.0


def slant_of(ink: Points) -> float:
    """The slope at which it falls most sharply into columns."""
    some = _sample(ink, 3000)
    return float(_SLANTS[_sharpness(some.real + some.imag * _SLANTS[:, None]).argmax()])


def on_a_circle(middles: Points, sizes: NDArray[np.float64]) -> NDArray[np.bool_]:
    """The most marks of one size that lie along a circle through three of them."""
    if len(middles) < _FEWEST_TO_CHOOSE_FROM:
        return np.ones(len(middles), bool)
    threes = np.random.default_rng(0).random((_TRIES, len(middles))).argsort()[:, :3]
    first, second, third = middles[threes].T[..., None]
    # The centre of the circle through each three, in complex numbers.
    ratio = (third - first) / (second - first + 1e-6)
    centres = first + (second - first) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag + 1e-6j)
    size = np.median(sizes[threes], 1)[:, None]
    off = abs(abs(middles - centres) - abs(first - centres)) / size
    closeness = (1 - (off / 0.45) ** 2).clip(0) * (abs(np.log2(sizes / size)) < 1)
    found: NDArray[np.bool_] = closeness[(closeness * size).sum(1).argmax()] > 0
    return found


def centre_of(ink: Points) -> complex | None:
    """That of the circle along which it runs. None if a straight line suits it as well."""
    some = _sample(ink, 1500)
    middle = some.mean()
    some = some - middle
    x, y, squares = some.real, some.imag, abs(some) ** 2
    # Taubin's fit (1991) does not favour small circles, as plain least squares would.
    size = 2 * np.sqrt(squares.mean())
    terms = np.stack([(squares - squares.mean()) / size, x, y])
    errors, fits = np.linalg.eigh(terms @ terms.T)
    if _GAIN_WORTH_A_BEND * errors[0] > np.linalg.eigvalsh(terms[1:] @ terms[1:].T)[0]:
        return None
    centre = -complex(*fits[1:, 0]) * size / (2 * fits[0, 0])
    # Ascenders and descenders pull at that fit, but not at the sharpest one nearby.
    for reach in (1, 0.3):
        rough = np.log(centre) + reach * (0.3 * _STEPS + 0.08j * _STEPS[:, None]).ravel()
        sharpness = _sharpness(abs(some - np.exp(rough)[:, None]))
        centre = np.exp(rough[sharpness.argmax()])
    is_bent = sharpness.max() > _GAIN_WORTH_A_BEND * _sharpness_by_tilt(some).max()
    return complex(centre + middle) if is_bent else None


def _sample(ink: Points, most: int) -> Points:
    """Each is moved within its pixel, or the rows of pixels would be the sharpest."""
    some = ink[:: len(ink) // most + 1]
    x, y = np.random.default_rng(0).random((2, len(some))) - 0.5
    jittered: Points = some + x + 1j * y
    return jittered


def _sharpness_by_tilt(ink: Points) -> NDArray[np.int64]:
    return _sharpness((ink * np.exp(-1j * _TILTS)[:, None]).imag)


def _sharpness(places: NDArray[np.float64]) -> NDArray[np.int64]:
    """For each row, how many pairs of its places are in one pixel."""
    pixels = (places - places.min(1, keepdims=True)).astype(int)
    return np.array([np.square(np.bincount(row)).sum() for row in pixels])
