"""The recogniser, and the auto-encoder that can teach its first two layers."""

import torch
from torch import Tensor, nn

from fonttag.training.backbones import Backbone, ResNet, unit

EMBEDDING_SIZE = 192


def standardise(windows: Tensor) -> Tensor:
    """One channel, paper high, with brightness and contrast taken out."""
    ink = windows.float().unsqueeze(3).permute(0, 3, 1, 2)
    centred = ink.mean((2, 3), keepdim=True) - ink
    return centred / (centred.std((2, 3), keepdim=True) + 1e-3)


class RecogniserNetwork(nn.Module):
    """Windows in; for each an embedding, tag probabilities and the chance that it is text."""

    def __init__(self, backbone: Backbone, tags: int) -> None:
        super().__init__()
        self.backbone, self.widen = backbone, unit(backbone.widths[-1], 768, 1)
        self.embed = nn.Sequential(nn.Linear(768, EMBEDDING_SIZE), nn.BatchNorm1d(EMBEDDING_SIZE))
        self.tag, self.is_text = nn.Linear(768, tags), nn.Linear(768, 1)

    def features(self, windows: Tensor) -> Tensor:
        features: Tensor = self.widen(self.backbone(standardise(windows))[-1])
        return features.mean((2, 3), dtype=torch.float32)

    def forward(self, windows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        features = self.features(windows)
        return (
            self.embed(features),
            self.tag(features).sigmoid(),
            self.is_text(features).sigmoid()[:, 0],
        )


class AutoEncoder(nn.Module):
    """A ResNet's own first two convolutions, and their mirror image."""

    def __init__(self, resnet: ResNet) -> None:
        super().__init__()
        block = resnet.get_submodule("layers.0.0")
        self.first = nn.Sequential(resnet.conv1, resnet.bn1, nn.ReLU())
        self.second = nn.Sequential(*map(block.get_submodule, ("conv1", "bn1")), nn.ReLU())
        self.undo_second = nn.Sequential(nn.ConvTranspose2d(64, 64, 3, 1, 1), nn.ReLU())
        self.undo_first = nn.ConvTranspose2d(64, 1, 7, 2, 3, output_padding=1)

    def forward(self, pictures: Tensor) -> Tensor:
        code = self.second(torch.max_pool2d(self.first(pictures), 3, 2, 1))
        unpooled = nn.functional.interpolate(self.undo_second(code), scale_factor=2)
        restored: Tensor = self.undo_first(unpooled)
        return restored
