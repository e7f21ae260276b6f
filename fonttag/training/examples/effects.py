"""Effects applied to ordinary fonts, which give the rare tags examples without end."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import avg_pool2d, interpolate, max_pool2d

Effect = Callable[[Tensor], Tensor]
"""Takes and returns one face's lines, from 0 to 1, shaped (lines, 1, height, width)."""


def _between(low: int, high: int) -> int:
    return int(torch.randint(low, high + 1, ()))


def _grow(ink: Tensor, by: int) -> Tensor:
    return max_pool2d(ink, 2 * by + 1, 1, by)


def _shrink(ink: Tensor, by: int) -> Tensor:
    return 1 - _grow(1 - ink, by)


def _cells(ink: Tensor, size: int) -> Tensor:
    filled = (avg_pool2d(ink, size, ceil_mode=True) > 0.45).float()
    return interpolate(filled, scale_factor=size)[..., : ink.shape[2], : ink.shape[3]]


def _coordinates(ink: Tensor) -> tuple[Tensor, ...]:
    return torch.meshgrid(
        *(torch.arange(n, device=ink.device) for n in ink.shape[2:]), indexing="ij"
    )


def _noise(ink: Tensor, grain: int) -> Tensor:
    coarse = torch.randn_like(ink[..., ::grain, ::grain])
    return interpolate(coarse, ink.shape[2:], mode="bicubic")


def _blur(ink: Tensor, times: int) -> Tensor:
    for _ in range(times):
        ink = avg_pool2d(ink, 3, 1, 1)
    return ink


def _cast(ink: Tensor) -> Tensor:
    side, depth = 2 * _between(0, 1) - 1, _between(3, 5)
    return torch.stack([ink.roll((n, side * n), (2, 3)) for n in range(1, depth + 1)]).amax(0)


def outline(ink: Tensor) -> Tensor:
    return _grow(ink, 1) - (_shrink(ink, 1) if _between(0, 1) else ink)


def inline(ink: Tensor) -> Tensor:
    core = _shrink(ink, 2)
    return ink - core + _shrink(core, _between(1, 2))


def shadow(ink: Tensor) -> Tensor:
    cast = _cast(ink)
    if _between(0, 1):
        return torch.maximum(cast, _grow(ink, 1)) * (1 - ink)
    return torch.maximum(ink, cast * (1 - _grow(ink, 1)))


def pixel(ink: Tensor) -> Tensor:
    return _cells(ink, _between(3, 6))


def dotted(ink: Tensor) -> Tensor:
    size = _between(4, 7)
    y, x = (axis % size - (size - 1) / 2 for axis in _coordinates(ink))
    return _cells(ink, size) * (0.42 * size + 0.5 - x.hypot(y)).clamp(0, 1)


def striped(ink: Tensor) -> Tensor:
    y, x = _coordinates(ink)
    return ink * (1.5 * torch.sin((y + _between(-1, 1) * x) * 6.28 / _between(3, 6)) + 0.6).clamp(
        0, 1
    )


def distressed(ink: Tensor) -> Tensor:
    rough = avg_pool2d(ink, 3, 1, 1) * (1 + 0.35 * _noise(ink, 2))
    return (4 * rough - 1.5).clamp(0, 1) * (3.5 - 3 * _noise(ink, _between(1, 4))).clamp(0, 1)


def glitch(ink: Tensor) -> Tensor:
    bands = ink.split(_between(2, 6), dim=2)
    return torch.cat([band.roll(_between(-4, 4) * _between(0, 1), 3) for band in bands], dim=2)


def stencil(ink: Tensor) -> Tensor:
    """Cut the columns where a stroke runs level beside a stem, as a stencil's bridges do."""
    stems = (ink.sum(2, keepdim=True) > 17).float()
    gap = _between(2, 3)
    beside = torch.stack([stems.roll(n, 3) for n in range(1, gap + 1)]).amax(0) * (1 - stems)
    return ink * (1 - beside)


def shaded(ink: Tensor) -> Tensor:
    """A hatched shadow beside solid letters, or outlines whose lower half is hatched."""
    if _between(0, 1):
        return torch.maximum(ink, striped(_cast(ink) * (1 - _grow(ink, 1))))
    lower = _coordinates(ink)[0] > ink.shape[2] // 2
    return torch.maximum(outline(ink), striped(ink) * lower)


def sketch(ink: Tensor) -> Tensor:
    y, x = _coordinates(ink)
    strokes = torch.sin((y + x) * 6.28 / _between(4, 6) + 1.5 * _noise(ink, 6))
    edges = outline(ink) * (0.8 + 0.5 * _noise(ink, 3))
    return torch.maximum(ink * (1.5 * strokes + 0.3), edges)


def bubbly(ink: Tensor) -> Tensor:
    return (8 * (_blur(ink, 3) - 0.28)).clamp(0, 1)


def reverse_contrast(ink: Tensor) -> Tensor:
    thin_stems = 1 - max_pool2d(1 - ink, (1, 3), 1, (0, 1))
    reach = _between(1, 2)
    return max_pool2d(thin_stems, (2 * reach + 1, 1), 1, (reach, 0))


def groovy(ink: Tensor) -> Tensor:
    """Rounded strokes that swell towards the foot."""
    depth = _coordinates(ink)[0] / ink.shape[2]
    return (8 * (_blur(ink, 3) - (0.75 - 0.75 * depth).clamp(min=0.15))).clamp(0, 1)


EFFECTS: dict[str, Effect] = {
    effect.__name__.replace("_", "-"): effect
    for effect in (
        *(outline, inline, shadow, pixel, dotted, striped, distressed, glitch, stencil),
        *(shaded, sketch, bubbly, reverse_contrast, groovy),
    )
}
