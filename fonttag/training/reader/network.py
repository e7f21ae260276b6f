"""A small convolutional reader, trained with CTC (Graves et al. 2006)."""

from torch import Tensor, nn

from fonttag.identify.lines import LINE_HEIGHT
from fonttag.identify.reading import CHARACTERS
from fonttag.training.backbones import unit
from fonttag.training.identify.networks import standardise

_WIDTH = 160


class _Context(nn.Module):
    """Lets each column see the letters beside it."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.mix = nn.Conv2d(_WIDTH, _WIDTH, (1, 3), 1, (0, dilation), dilation, bias=False)
        self.norm = nn.BatchNorm2d(_WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        mixed: Tensor = self.norm(self.mix(x)).relu()
        return x + mixed


class ReaderNetwork(nn.Module):
    """Lines in; for every fourth column, the log probability of each of CHARACTERS."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            unit(1, 32, 7, 4),
            unit(32, 64, stride=(2, 1)),
            unit(64, 64),
            unit(64, 96, stride=(2, 1)),
            nn.Conv2d(96, _WIDTH, (LINE_HEIGHT // 16, 1), bias=False),
            nn.BatchNorm2d(_WIDTH),
            *map(_Context, (1, 2, 4, 8, 2)),
            nn.Conv2d(_WIDTH, len(CHARACTERS), 1),
        )

    def forward(self, lines: Tensor) -> tuple[Tensor]:
        odds: Tensor = self.layers(standardise(lines))
        return (odds[:, :, 0].mT.float().log_softmax(2),)
