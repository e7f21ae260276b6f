"""Turn a face's strips into features, and teach a network to do that well."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from fonttag.card import Layout
from fonttag.training.backbones import Backbone
from fonttag.training.examples.drawing import Examples, Role
from fonttag.training.examples.targets import Targets
from fonttag.training.run import Run

_STRIPS_A_BATCH = {"cpu": 96, "cuda": 2048}
_STRIP_WIDTH = Layout().width


class Encoder(nn.Module):
    """The mean of each channel of a backbone's maps, over all the strips of a face."""

    def __init__(self, backbone: Backbone) -> None:
        super().__init__()
        self.backbone, self.width = backbone, sum(backbone.widths)

    def forward(self, ink: Tensor) -> Tensor:
        """`ink` is (faces, strips, height, width), from 0 to 1."""
        paper = (2 - 4 * ink).flatten(0, 1).unsqueeze(3).permute(0, 3, 1, 2)
        means = [features.mean((2, 3), dtype=torch.float32) for features in self.backbone(paper)]
        return torch.cat(means, 1).view(ink.shape[0], ink.shape[1], -1).mean(1)


@torch.no_grad()
def encode(run: Run, stage: str, encoder: Encoder, lines: Tensor) -> Tensor:
    """The features of the start of every line."""
    encoder.eval()
    batches = lines[..., :_STRIP_WIDTH].split(_STRIPS_A_BATCH[run.device.type] // lines.shape[1])
    features = []
    for batch in batches:
        with run.autocast():
            features.append(encoder(batch / 255))
        run.report(stage, len(features), len(batches))
    return torch.cat(features)


@dataclass(frozen=True)
class Schedule:
    steps: int
    rate: float
    faces: int = 128
    strips: int = 4
    identity: float = 0.05
    """The weight of the which-font loss beside the tags'."""


class _Heads(nn.Module):
    """What only training needs: tags, traits, which font it is, and a teacher's features."""

    def __init__(self, width: int, examples: Examples, targets: Targets, imitated: int) -> None:
        super().__init__()
        inputs = width + examples.measures.shape[1]
        self.sizes = [targets.scores.shape[1], targets.traits.shape[1], imitated]
        self.norm = nn.BatchNorm1d(inputs)
        self.predict = nn.Linear(inputs, sum(self.sizes))
        self.project = nn.Linear(inputs, 256)
        self.fonts = nn.Parameter(0.02 * torch.randn(len(examples), 256))
        share = (targets.scores * targets.trust).sum(0) / (targets.trust.sum(0) + 1)
        self.predict.weight.data.mul_(0.1)
        self.predict.bias.data[: len(share)] = share.logit(1e-3)


def train_encoder(
    run: Run,
    stage: str,
    encoder: Encoder,
    examples: Examples,
    schedule: Schedule,
    targets: Targets,
    teacher_features: Tensor | None = None,
) -> None:
    """Learn tags, traits and which font a strip is from; imitate a teacher if there is one."""
    imitated = 0 if teacher_features is None else teacher_features.shape[1]
    heads = _Heads(encoder.width, examples, targets, imitated)
    model = run.place(nn.ModuleList([encoder, heads]))
    chances = torch.where(examples.role == Role.REGULAR, 3.0, 1.0)
    traits = (targets.traits - targets.traits.mean(0)) / targets.traits.std(0)

    def loss() -> Tensor:
        rows = torch.multinomial(chances, schedule.faces, replacement=True)
        strips = random_strips(examples.lines, rows, schedule.strips)
        with run.autocast():
            features = encoder(strips)
        features = heads.norm(torch.cat([features, examples.measures[rows]], 1))
        tags, measured, imitation = heads.predict(features).split(heads.sizes, 1)
        cosines = (
            functional.normalize(heads.project(features)) @ functional.normalize(heads.fonts).T
        )
        total = 4 * functional.binary_cross_entropy_with_logits(
            tags, targets.scores[rows], targets.trust[rows]
        )
        total += 0.3 * functional.smooth_l1_loss(measured, traits[rows], beta=0.2)
        total += schedule.identity * functional.cross_entropy(16 * cosines, rows)
        if teacher_features is not None:
            total += 2 * functional.mse_loss(imitation, teacher_features[rows])
        return total

    model.train()
    rates = [(encoder.parameters(), schedule.rate), (heads.parameters(), 3e-3)]
    run.optimise(stage, model, rates, loss, schedule.steps)


def random_strips(lines: Tensor, rows: Tensor, count: int) -> Tensor:
    """Windows on random lines of these faces, a little scaled and shifted."""
    _, line_count, height, width = lines.shape
    chosen = torch.randint(line_count, (len(rows), count), device=lines.device)
    ink = lines[rows[:, None], chosen].flatten(0, 1)[:, None] / 255
    scale, across, down = 2 * torch.rand(3, len(ink), device=ink.device) - 1
    scale, share, zero = 1 + 0.06 * scale, _STRIP_WIDTH / width, torch.zeros_like(scale)
    warp = torch.stack([scale * share, zero, across * (1 - share), zero, scale, 0.05 * down], 1)
    grid = functional.affine_grid(warp.view(-1, 2, 3), [len(ink), 1, height, _STRIP_WIDTH], False)
    windows = functional.grid_sample(ink, grid, "bicubic", align_corners=False).clamp(0, 1)
    return windows.view(len(rows), count, height, _STRIP_WIDTH)
