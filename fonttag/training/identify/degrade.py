"""Make drawn lines look like screenshots and photographs, a batch at a time."""

import math
from collections.abc import Container

import torch
from torch import Tensor
from torch.nn import functional

from fonttag.identify.lines import LINE_HEIGHT, WINDOW_WIDTH

USUAL = ("noise", "blur", "rotation", "shading")
ALL_SIX = (*USUAL, "spacing", "aspect")
EVERYTHING = (
    *ALL_SIX,
    "perspective",
    "small",
    "weight",
    "clutter",
    "ground",
    "polarity",
    "compression",
)
SPOILED, INVERTED = slice(0, None, 10), slice(5, None, 30)
_BLUR_REACH = 7
_SMALL_HEIGHTS = (13, 16, 20, 24, 29, 36, 46, 64)


class _Dice:
    """Random amounts for each picture. About half are photographs; the rest are nearly clean."""

    def __init__(self, count: int, kinds: Container[str], device: torch.device) -> None:
        self.shape, self.kinds, self.device = (count, 1, 1, 1), kinds, device
        self.strength = (2.2 * self.even() - 0.9).clamp(0.06, 1)

    def even(self) -> Tensor:
        return torch.rand(self.shape, device=self.device)

    def amount(self, kind: str, most: float) -> Tensor:
        return self.even() * self.strength * most * (kind in self.kinds)

    def swing(self, kind: str, most: float) -> Tensor:
        return (self.even() - self.even()) * self.strength * most * (kind in self.kinds)

    def happens(self, kind: str, chance: float) -> Tensor:
        return (self.even() < self.strength * chance * (kind in self.kinds)).float()


def degraded_windows(lines: Tensor, faces: Tensor, kinds: Container[str]) -> Tensor:
    """One window on a random line of each of these faces: (faces, height, width), ink high.

    The SPOILED windows show something that is no line of text. The INVERTED ones have their ink
    low, if `kinds` has polarity.
    """
    dice, half = _Dice(len(faces), kinds, lines.device), lines.shape[1] // 2
    spaced = dice.happens("spacing", 0.7).flatten().long()
    ink = _warp(lines[faces, torch.randint_like(faces, half) + half * spaced], WINDOW_WIDTH, dice)
    ink[SPOILED] = _no_text(ink[SPOILED])
    return _photograph(ink, dice)


def degraded_lines(lines: Tensor, kinds: Container[str]) -> Tensor:
    """Each of these lines, whole."""
    dice = _Dice(len(lines), kinds, lines.device)
    return _photograph(_warp(lines, lines.shape[2], dice), dice)


def _photograph(ink: Tensor, dice: _Dice) -> Tensor:
    kinds = dice.kinds
    neighbour = functional.pad(ink.roll(37, 3)[:, :, 8:20], (0, 0, LINE_HEIGHT - 12, 0))
    neighbour = torch.where(dice.even() < 0.5, neighbour, neighbour.flip(2))
    ink = torch.maximum(ink, neighbour * dice.happens("clutter", 0.25))
    cast = _blur(ink.roll((2, 3), (2, 3)), dice.even() * 2) * (1 - ink)
    ink = ink + cast * dice.happens("clutter", 0.2) * (dice.even() - 0.5)
    if "weight" in kinds:  # text rasterisers and cameras thicken or thin the strokes
        ink = ink.sign() * ink.abs() ** torch.exp(0.7 * (dice.even() - dice.even()))
        bloomed = 2.5 * (_blur(ink, 0.6 + dice.even()) - 0.5 - dice.swing("weight", 0.3)) + 0.5
        ink = torch.lerp(ink, bloomed.clamp(0, 1), dice.happens("weight", 0.3))

    ground = sum(_waves(ink, grain) * dice.amount("ground", 0.16) for grain in (3, 10, 32))
    light = _waves(ink, 100)
    picture = ink * (1 + light * dice.amount("shading", 0.25)) + ground * (1 - ink * dice.even())
    picture = picture + light.flip(3) * dice.amount("shading", 0.2)
    picture = _blur(picture, dice.amount("blur", 2.4))
    if "polarity" in kinds:
        picture[INVERTED] = 1 - picture[INVERTED]
    heights = _SMALL_HEIGHTS if "small" in kinds else (LINE_HEIGHT,)
    noise, coarseness = dice.amount("noise", 0.12), dice.amount("compression", 0.5)
    parts = zip(
        heights, *(t.tensor_split(len(heights)) for t in (picture, noise, coarseness)), strict=True
    )
    return torch.cat([_capture(*part) for part in parts])[:, 0]


def _warp(lines: Tensor, window: int, dice: _Dice) -> Tensor:
    """Cut a window from each line through a slightly wrong camera."""
    lines, width, device = lines[:, None] / 255, lines.shape[2], lines.device
    length = (lines.amax(2, keepdim=True).flip(3).cummax(3).values > 0.2).sum(3, keepdim=True)
    centre = window / 2 + ((length + 7 - window) * dice.even()).clamp(min=0)
    y = torch.arange(LINE_HEIGHT, device=device)[:, None] - (LINE_HEIGHT - 1) / 2
    x = torch.arange(window, device=device) - (window - 1) / 2
    # A line's ink is never found exactly, whatever else happens to it.
    zoom = torch.exp((dice.even() - dice.even()) * (0.08 + 0.17 * dice.strength) + 0.02)
    lift = (dice.even() - dice.even()) * (3 + 4 * dice.strength)
    depth = zoom / (1 + x * dice.swing("perspective", 0.0015))
    turn, lean = dice.swing("rotation", 0.08), dice.swing("perspective", 0.12)
    hinting = torch.sin(y / (4 + 4 * dice.even()) + 2 * math.pi * dice.even()) * dice.even()
    across = (x + y * (lean - turn)) * depth * dice.swing("aspect", 0.3).exp() + centre
    down = (y + x * turn) * depth + lift + 0.8 * hinting * ("small" in dice.kinds)
    grid = torch.stack([2 * across / width - 1, 2 * down / LINE_HEIGHT], -1)[:, 0]
    return functional.grid_sample(lines, grid, "bicubic", align_corners=False).clamp(0, 1)


def _no_text(ink: Tensor) -> Tensor:
    """What a search for lines wrongly finds: blanks, blobs, bars, and text framed badly."""
    size = ink.shape[2:]
    kinds = [
        0 * ink,
        1 - ink,
        _sheared(ink, 0.25),
        _sheared(ink, -0.25),
        _waves(ink, 8) / 2,
        (8 * _waves(ink, 6) - 4 * ink.mean((2, 3), True)).clamp(0, 1),
        (20 * _waves(ink, 24) - 3).clamp(0, 1),
        (_waves(ink, 30)[..., :1, :] > 0) * (_waves(ink, 30)[..., :1] > -0.3).float(),
        functional.interpolate(ink[..., 22:42, 50:100], size, mode="bilinear"),
        functional.interpolate(ink[..., 2:30, 40:110], size, mode="bilinear"),
        functional.avg_pool2d(ink.repeat(1, 1, 2, 2), 2),
        functional.avg_pool2d(ink.repeat(1, 1, 4, 4), 4),
        ink.mT[..., 40 : 40 + size[0], :].repeat(1, 1, 1, 3)[..., : size[1]],
    ]
    rows = torch.arange(len(ink), device=ink.device)
    return torch.stack(kinds)[torch.randint_like(rows, len(kinds)), rows]


def _sheared(ink: Tensor, slope: float) -> Tensor:
    """The line as it is framed when its tilt is missed."""
    rise = slope * WINDOW_WIDTH / LINE_HEIGHT
    warp = torch.eye(2, 3, device=ink.device) * 1.4
    warp[1, 0], warp[0, 1] = 1.4 * rise, -1.4 * slope * LINE_HEIGHT / WINDOW_WIDTH
    grid = functional.affine_grid(warp.expand(len(ink), 2, 3), list(ink.shape), False)
    return functional.grid_sample(ink, grid, align_corners=False)


def _waves(like: Tensor, grain: int) -> Tensor:
    count, _, height, width = like.shape
    coarse = torch.randn(count, 1, height // grain + 2, width // grain + 2, device=like.device)
    return functional.interpolate(coarse, (height, width), mode="bilinear", align_corners=True)


def _blur(pictures: Tensor, sigma: Tensor) -> Tensor:
    taps = torch.arange(-_BLUR_REACH, _BLUR_REACH + 1, device=pictures.device)
    bells = (-0.5 * (taps / (sigma + 0.01)) ** 2).clamp(min=-20).softmax(3)
    # Each picture is a channel, so that each has its own bell.
    blurred = functional.pad(pictures.transpose(0, 1), (_BLUR_REACH,) * 4, "replicate")
    for bell in (bells, bells.mT):
        blurred = functional.conv2d(blurred, bell, groups=len(pictures))
    return blurred.transpose(0, 1)


def _capture(height: int, pictures: Tensor, noise: Tensor, coarseness: Tensor) -> Tensor:
    """Shrink to a sensor's size, add its noise and JPEG's, and enlarge again."""
    size = (height, height * pictures.shape[3] // LINE_HEIGHT)
    small = functional.interpolate(pictures, size, mode="area")
    small = _compress(small + noise * torch.randn_like(small), coarseness)
    return functional.interpolate(small, pictures.shape[2:], mode="bicubic")


def _compress(pictures: Tensor, coarseness: Tensor) -> Tensor:
    """Round the cosine transform of each 8 × 8 block, more coarsely at higher frequencies."""
    count, _, height, width = pictures.shape
    n = torch.arange(8, device=pictures.device)
    basis = functional.normalize(torch.cos((n + 0.5) * n[:, None] * math.pi / 8))
    padded = functional.pad(pictures, (0, -width % 8, 0, -height % 8), "replicate")
    blocks = padded.view(count, padded.shape[2] // 8, 8, -1, 8).transpose(2, 3)
    step = (coarseness[..., None] + 1e-3) * (2 + n + n[:, None]) / 10
    rounded = (torch.einsum("ui,nabij,vj->nabuv", basis, blocks, basis) / step).round() * step
    restored = torch.einsum("ui,nabuv,vj->naibj", basis, rounded, basis)
    return restored.reshape(padded.shape)[..., :height, :width]
