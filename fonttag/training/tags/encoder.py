"""What a frozen network sees in a face's word and letters."""

from copy import deepcopy

import torch
from torch import Tensor, nn

from fonttag.card import Layout
from fonttag.specimens.specimen import MEASURES
from fonttag.torchscript import has_bfloat16
from fonttag.training.backbones import Backbone
from fonttag.training.run import Run

LAYOUT = Layout(("Hamburgefonts",), 48, 192, capital=29, baseline=35, letters="agerstRG")
_BATCH = 16
_SHARE_OF_MEASURES = 0.5


class Encoder(nn.Module):
    """Each channel's mean and spread over the word and over the letters, and each letter's means.

    The first tell texture and rhythm; the last, how an a or an R is built.
    """

    def __init__(self, backbone: Backbone) -> None:
        super().__init__()
        self.backbone = backbone
        self.white = nn.Buffer(torch.tensor(2.0))
        """The value of blank paper. It has the precision that the network runs in."""

    def forward(self, strips: Tensor, measures: Tensor) -> Tensor:
        """`strips` are bytes of ink in LAYOUT."""
        paper = (self.white * (1 - strips / 127.5)).to(self.white.dtype)
        squares = paper[:, 1:].unflatten(3, [-1, paper.shape[2]]).transpose(2, 3).flatten(1, 2)
        word, letters = self.maps(paper[:, :1]), self.maps(squares)
        pooled = [_mean_and_spread(each) for each in word + letters]
        return torch.cat(pooled + [letters[-1].mean(2).flatten(1), measures], 1)  # noqa: RUF005

    def maps(self, pictures: Tensor) -> list[Tensor]:
        """For each stage: (faces, pictures, places, channels)."""
        stages = self.backbone(pictures.flatten(0, 1).unsqueeze(3).permute(0, 3, 1, 2))
        return [x.flatten(2).mT.unflatten(0, [len(pictures), -1]).float() for x in stages]

    def shares(self) -> Tensor:
        """Each feature's weight in a comparison: a part of the output counts as one, if short."""
        widths = self.backbone.widths
        sizes = [2 * width for width in widths] * 2 + [len(LAYOUT.letters) * widths[-1]]
        parts = [torch.full((size,), 1 / size) for size in sizes]
        return torch.cat([*parts, torch.full((len(MEASURES),), _SHARE_OF_MEASURES / len(MEASURES))])


def _mean_and_spread(maps: Tensor) -> Tensor:
    mean = maps.mean((1, 2))
    return torch.cat([mean, (maps - mean[:, None, None]).square().mean((1, 2)).sqrt()], 1)


@torch.no_grad()
def encode(run: Run, encoder: Encoder, strips: Tensor, measures: Tensor) -> Tensor:
    """In the precision that a scan would use here."""
    precision = torch.bfloat16 if has_bfloat16(run.device) else torch.float32
    fast, features = run.place(deepcopy(encoder)).to(precision), []
    for batch in zip(strips.split(_BATCH), measures.split(_BATCH), strict=True):
        features.append(fast(*batch))
        run.report("encoding", min(len(features) * _BATCH, len(strips)), len(strips))
    return torch.cat(features)
