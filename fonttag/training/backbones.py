"""The convolutional networks. Each maps grey pictures to the feature maps of its stages.

Parameter names follow timm's, so that its published weights load.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from fonttag.errors import ModelError


def unit(
    inputs: int, outputs: int, kernel: int = 3, stride: int | tuple[int, int] = 1
) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Backbone(nn.Module):
    widths: list[int]
    """The channels of each map that `forward` returns."""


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
        x = x.permute(0, 2, 3, 1)
        x = torch.layer_norm(x, x.shape[3:], self.weight, self.bias, self.eps)
        return x.permute(0, 3, 1, 2)


class _NextBlock(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.conv_dw = nn.Conv2d(width, width, 7, padding=3, groups=width)
        self.norm = nn.LayerNorm(width, 1e-6)
        self.fc1, self.fc2 = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.gamma = nn.Parameter(torch.ones(width))

    def forward(self, x: Tensor) -> Tensor:
        y = self.norm(self.conv_dw(x).permute(0, 2, 3, 1))
        y = torch.ops.aten.gelu_(_linear(y, self.fc1.weight, self.fc1.bias))
        y = _linear(y, self.fc2.weight, self.fc2.bias).permute(0, 3, 1, 2)
        return torch.addcmul(x, self.gamma[:, None, None], y)


def _linear(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """At full precision, AMD's processors do this twice as fast when it is called a convolution."""
    if x.dtype != torch.float32:
        return nn.functional.linear(x, weight, bias)
    return torch.conv2d(x.permute(0, 3, 1, 2), weight[:, :, None, None], bias).permute(0, 2, 3, 1)


class ConvNeXt(Backbone):
    """ConvNeXt-Tiny (Liu et al. 2022), cut in its third stage. It returns the last two stages.

    Later blocks know more of objects and less of strokes.
    """

    def __init__(self) -> None:
        super().__init__()
        self.widths = [192, 384]
        self.stem = nn.Sequential(nn.Conv2d(1, 96, 4, 4), _ChannelNorm(96, 1e-6))
        self.stages = nn.ModuleList()
        for width, depth in ((96, 3), (192, 3), (384, 5)):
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
        raise ModelError("this preset needs the `train` extra: pip install '.[train]'") from error
    except OSError as error:
        raise ModelError(f"cannot download the weights of {repository}") from error
    weights = {}
    for name, tensor in published.items():
        if name.startswith("layer"):
            name = f"layers.{int(name[5]) - 1}{name[6:]}"
        takes_colour = tensor.ndim == 4 and tensor.shape[1] == 3
        weights[name.replace("mlp.", "")] = tensor.sum(1, keepdim=True) if takes_colour else tensor
    return weights
