"""The convolutional networks. Each maps grey pictures to the feature maps of its stages.

Parameter names follow timm's, so that its published weights load.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from fonttag.errors import ModelError


def unit(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Backbone(nn.Module):
    widths: list[int]
    """The channels of each map that `forward` returns."""


class Student(Backbone):
    """A plain stack of a million weights: what scans run."""

    def __init__(self) -> None:
        super().__init__()
        self.widths = [96, 384]
        self.low = nn.Sequential(
            unit(1, 16, 5, 2),
            unit(16, 48, 3, 2),
            unit(48, 48),
            unit(48, 96, 3, 2),
            unit(96, 96),
            unit(96, 96),
        )
        self.high = nn.Sequential(unit(96, 192, 3, 2), unit(192, 192), unit(192, 384, 1))

    def forward(self, pictures: Tensor) -> list[Tensor]:
        low = self.low(pictures)
        return [low, self.high(low)]


class _Residual(nn.Module):
    def __init__(self, inputs: int, width: int, stride: int, bottleneck: bool) -> None:
        super().__init__()
        outputs = 4 * width if bottleneck else width
        if bottleneck:
            self.conv1, self.bn1, _ = unit(inputs, width, 1)
            self.conv2, self.bn2, _ = unit(width, width, 3, stride)
            self.conv3, self.bn3, _ = unit(width, outputs, 1)
        else:
            self.conv1, self.bn1, _ = unit(inputs, width, 3, stride)
            self.conv2, self.bn2, _ = unit(width, width)
            self.conv3, self.bn3 = nn.Identity(), nn.Identity()
        self.bottleneck = bottleneck
        reshapes = stride > 1 or inputs != outputs
        self.downsample = unit(inputs, outputs, 1, stride)[:2] if reshapes else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        y = self.bn2(self.conv2(torch.relu_(self.bn1(self.conv1(x)))))
        if self.bottleneck:
            y = self.bn3(self.conv3(torch.relu_(y)))
        return torch.relu_(y + self.downsample(x))


class ResNet(Backbone):
    """He et al. 2016, with as many layers as `depths` has. It returns the last two."""

    def __init__(self, depths: tuple[int, ...], bottleneck: bool = False) -> None:
        super().__init__()
        self.conv1, self.bn1, _ = unit(1, 64, 7, 2)
        self.layers = nn.ModuleList()
        widths = [64]
        for layer, depth in enumerate(depths):
            width = 64 << layer
            outputs = 4 * width if bottleneck else width
            blocks = [_Residual(widths[-1], width, 2 if layer else 1, bottleneck)]
            blocks += [_Residual(outputs, width, 1, bottleneck) for _ in range(depth - 1)]
            self.layers.append(nn.Sequential(*blocks))
            widths.append(outputs)
        self.widths = widths[-2:]

    def forward(self, pictures: Tensor) -> list[Tensor]:
        maps = [torch.max_pool2d(torch.relu_(self.bn1(self.conv1(pictures))), 3, 2, 1)]
        for layer in self.layers:
            maps.append(layer(maps[-1]))
        return maps[-2:]


class _ChannelNorm(nn.LayerNorm):
    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x.permute(0, 2, 3, 1)).permute(0, 3, 1, 2)


class _NextBlock(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.conv_dw = nn.Conv2d(width, width, 7, padding=3, groups=width)
        self.norm = nn.LayerNorm(width, 1e-6)
        self.fc1, self.fc2 = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.gamma = nn.Parameter(torch.ones(width))

    def forward(self, x: Tensor) -> Tensor:
        y = self.norm(self.conv_dw(x).permute(0, 2, 3, 1))
        mixed: Tensor = self.gamma.to(x.dtype) * self.fc2(nn.functional.gelu(self.fc1(y)))
        return x + mixed.permute(0, 3, 1, 2)


class ConvNeXt(Backbone):
    """The first three stages of ConvNeXt-Tiny (Liu et al. 2022). It returns the last two."""

    def __init__(self) -> None:
        super().__init__()
        self.widths = [192, 384]
        self.stem = nn.Sequential(nn.Conv2d(1, 96, 4, 4), _ChannelNorm(96, 1e-6))
        self.stages = nn.ModuleList()
        for width, depth in ((96, 3), (192, 3), (384, 9)):
            stage = nn.Sequential()
            if width > 96:
                halve = _ChannelNorm(width // 2, 1e-6), nn.Conv2d(width // 2, width, 2, 2)
                stage.add_module("downsample", nn.Sequential(*halve))
            stage.add_module("blocks", nn.Sequential(*(_NextBlock(width) for _ in range(depth))))
            self.stages.append(stage)

    def forward(self, pictures: Tensor) -> list[Tensor]:
        maps = [self.stem(pictures)]
        for stage in self.stages:
            maps.append(stage(maps[-1]))
        return maps[-2:]


@dataclass(frozen=True)
class Architecture:
    depths: tuple[int, ...] = ()
    """The blocks of each ResNet layer; none for ConvNeXt."""
    bottleneck: bool = False
    published: str | None = None
    """The Hugging Face repository of the weights to start from."""

    def build(self) -> Backbone:
        backbone = ResNet(self.depths, self.bottleneck) if self.depths else ConvNeXt()
        if self.published:
            weights = _published_weights(self.published)
            backbone.load_state_dict({name: weights[name] for name in backbone.state_dict()})
        return backbone


RESNET18 = Architecture((2, 2, 2), published="timm/resnet18.a1_in1k")
RESNET50 = Architecture((3, 4, 6), bottleneck=True, published="timm/resnet50.a1_in1k")
CONVNEXT = Architecture(published="timm/convnext_tiny.fb_in22k")


def _published_weights(repository: str) -> dict[str, Tensor]:
    try:
        from huggingface_hub import hf_hub_download
        from safetensors.torch import load_file

        published = load_file(hf_hub_download(repository, "model.safetensors"))
    except ImportError as error:
        raise ModelError("this preset needs the `train` extra: install fonttag[train]") from error
    except OSError as error:
        raise ModelError(f"cannot download the weights of {repository}") from error
    weights = {}
    for name, tensor in published.items():
        if name.startswith("layer"):
            name = f"layers.{int(name[5]) - 1}{name[6:]}"
        takes_colour = tensor.ndim == 4 and tensor.shape[1] == 3
        weights[name.replace("mlp.", "")] = tensor.sum(1, keepdim=True) if takes_colour else tensor
    return weights
