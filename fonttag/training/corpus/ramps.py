"""Weight, slant and proportion: the tags that follow from a few measured traits."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from fonttag.faces.tag import Tag

TRAITS = ("weight", "slant", "width", "x-height")


class Ramp(NamedTuple):
    """A probability that passes one half at `middle`, and rises when `softness` is positive."""

    trait: str
    middle: float
    softness: float


# Weight is in hundreds of CSS weight, slant in fives of degrees, width in tenths off an ordinary
# text face, and x-height in twentieths of the capitals. The ramps are gentle, so that the Bold of
# a heavy family still scores above its Regular.
RAMPS = {
    "thin": [Ramp("weight", 2.2, -0.35)],
    "light": [Ramp("weight", 3.5, -0.35)],
    "regular": [Ramp("weight", 3.5, 0.35), Ramp("weight", 5.6, -0.35)],
    "bold": [Ramp("weight", 5.8, 0.5)],
    "black": [Ramp("weight", 7.7, 0.5)],
    "italic": [Ramp("slant", 1.1, 0.35)],
    "condensed": [Ramp("width", -1.6, -0.3)],
    "wide": [Ramp("width", 1.7, 0.35)],
    "large-x-height": [Ramp("x-height", 15.3, 0.35), Ramp("x-height", 18.6, -0.3)],
    "small-x-height": [Ramp("x-height", 12.2, -0.4)],
}


class TraitTags(torch.nn.Module):
    """From traits to the probabilities of these tags of RAMPS."""

    def __init__(self, tags: Sequence[Tag]) -> None:
        super().__init__()
        slopes, offsets = torch.zeros(len(tags), 2, len(TRAITS)), torch.full((len(tags), 2), 30.0)
        for column, tag in enumerate(tags):
            for side, (trait, middle, softness) in enumerate(RAMPS[tag.name]):
                slopes[column, side, TRAITS.index(trait)] = 1 / softness
                offsets[column, side] = -middle / softness
        self.slopes, self.offsets = torch.nn.Buffer(slopes), torch.nn.Buffer(offsets)

    def forward(self, traits: Tensor) -> Tensor:
        return (torch.einsum("nt,gst->ngs", traits, self.slopes) + self.offsets).sigmoid().prod(2)
