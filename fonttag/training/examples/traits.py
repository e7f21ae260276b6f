"""Measure the weight, slant and proportions of drawn faces, as targets for training."""

import math

import torch
from torch import Tensor
from torch.nn.functional import avg_pool1d, avg_pool2d

from fonttag.specimens.specimen import MEASURES
from fonttag.training.corpus.ramps import TRAITS
from fonttag.training.examples.drawing import Examples, Role

_DECLARED_ITALIC_SLANT = 1.6
_RELATIVES_TO_TRUST_WEIGHTS = 3


def measure_traits(examples: Examples) -> Tensor:
    """A row of TRAITS for each face. One in another script takes its family's."""
    thickness, density, slant = torch.cat([_strokes(part) for part in examples.lines.split(256)]).T
    weight, italic = examples.declared.T
    measure = dict(zip(MEASURES, examples.measures.T, strict=True))
    x_height = measure["x-height"].clamp(min=0.2)
    # Each ratio is 1 for an ordinary face and is misled by some kind of design: take the middle.
    lower, upper = measure["lower-width"], measure["upper-width"]
    width = torch.stack([upper / 0.94, lower / 0.76, lower / x_height / 1.05]).median(0).values
    traits = torch.stack(
        [
            _weight(thickness, density, weight / 100, examples),
            torch.where(italic > 0, (slant / 5).clamp(min=_DECLARED_ITALIC_SLANT), slant / 5),
            10 * width.clamp(0.4, 2).log(),
            20 * x_height.clamp(max=1.1),
        ],
        dim=1,
    )
    regular = examples.role == Role.REGULAR
    of_family = traits.new_zeros(int(examples.family.max()) + 1, len(TRAITS))
    of_family[examples.family[regular]] = traits[regular]
    visible = torch.tensor([trait != "x-height" for trait in TRAITS], device=traits.device)
    borrows = (examples.role == Role.OTHER_SCRIPT)[:, None] & visible
    return torch.where(borrows, of_family[examples.family], traits)


def _strokes(lines: Tensor) -> Tensor:
    """Stroke thickness in pixels, the inked share of the text's area, and slant in degrees."""
    ink = lines.float() / 255
    smooth = avg_pool2d(ink, 3, 1)
    across = (smooth[..., 1:-1, 2:] - smooth[..., 1:-1, :-2]).flatten(1)
    down = (smooth[..., 2:, 1:-1] - smooth[..., :-2, 1:-1]).flatten(1)
    area = ink.sum((1, 2, 3))
    outline = ink.diff(dim=2)[..., 1:].hypot(ink.diff(dim=3)[..., 1:, :]).sum((1, 2, 3))
    columns = (ink.amax(2).flip(2).cummax(2).values > 0.2).sum((1, 2))

    degrees = torch.atan(down / (across + 1e-9)) * 180 / math.pi
    bins = (degrees.round().long() + 90).clamp(0, 180)
    votes = ink.new_zeros(len(ink), 181).scatter_add_(1, bins, across**2 + down**2)
    slant = avg_pool1d(avg_pool1d(votes[:, None], 3, 1, 1), 3, 1, 1)[:, 0, 70:131].argmax(1) - 20
    return torch.stack([2 * area / (outline + 1), area / (columns + 1) / 38, slant.float()], 1)


def _weight(thickness: Tensor, density: Tensor, declared: Tensor, examples: Examples) -> Tensor:
    """Visual weight, on the scale that families of several weights agree on."""
    # The coefficients are a least-squares fit to the declared weights of such families.
    visual = (0.71 * thickness.sqrt() + 12.4 * density - 0.75).clamp(0, 11)
    has_relatives = torch.bincount(examples.family)[examples.family] > _RELATIVES_TO_TRUST_WEIGHTS
    agrees = has_relatives & ((visual - declared).abs() < 2)
    return torch.where(agrees, (visual + declared) / 2, visual)
