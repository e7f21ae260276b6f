"""The networks that a scan is compared with, on every core. Untrained weights cost the same.

It writes the paper's seconds a face into the file that it is given.
"""

import sys
from pathlib import Path

import torch
from torch import nn

from fonttag.training.backbones import ResNet
from timing.calls import time_call
from timing.table import print_row

REPEATS = 3


def vision_transformer() -> nn.Module:
    """ViT-B/16, the shape of SigLIP base's vision tower without its small pooling head."""
    layer = nn.TransformerEncoderLayer(768, 12, 3072, 0, "gelu", batch_first=True, norm_first=True)
    return nn.TransformerEncoder(layer, 12, enable_nested_tensor=False)


@torch.inference_mode()
def main(result: Path) -> None:
    resnet, glyphs = ResNet((3, 4, 6, 3), bottleneck=True).eval(), torch.rand(52, 1, 128, 128)
    paper = time_call(lambda: (resnet(glyphs), resnet(glyphs)), REPEATS)
    print_row(1, "The paper's network: two ResNet-50 passes over 52 glyphs of 128 px", paper)
    result.write_text(str(paper.seconds))

    patches, tower = nn.Conv2d(3, 768, 16, 16), vision_transformer().eval()
    picture = torch.rand(1, 3, 224, 224)
    siglip = time_call(lambda: tower(patches(picture).flatten(2).mT), REPEATS)
    print_row(1, "An untrained ViT-B/16, as in SigLIP base, on one picture of 224 px", siglip)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
