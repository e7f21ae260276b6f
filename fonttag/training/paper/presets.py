"""The paper's own settings, and a small size for ablations."""

import string
from dataclasses import dataclass, replace

from fonttag.card import Layout
from fonttag.training.backbones import RESNET18, RESNET50, Architecture

STAGES = ("tags", "gan", "attention", "retrieval")
L1_WEIGHT = 10
GAN_WEIGHT = 0.04
ATTENTION_MAPS = 4
RANKING_SHARPNESS = 100
QUERY_SIZES = (2, 5)
CNN_RATE, GAN_RATE, LAST_LAYER_RATE, RETRIEVAL_RATE = 5e-4, 2e-3, 5e-3, 5e-3


@dataclass(frozen=True)
class Preset:
    architecture: Architecture
    size: int
    batch: int
    gan_width: int
    steps: int
    """Of each training loop. The paper states no length."""

    def lasting(self, steps: int) -> "Preset":
        return replace(self, steps=steps)

    @property
    def layout(self) -> Layout:
        size = self.size
        return Layout(tuple(string.ascii_letters), size, size, size * 19 // 32, size * 47 // 64)


PAPER = Preset(replace(RESNET50, depths=(3, 4, 6, 3)), 128, batch=20, gan_width=64, steps=50_000)
SMALL = Preset(RESNET18, 64, batch=128, gan_width=24, steps=800)
