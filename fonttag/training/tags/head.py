"""From features to scores by kernel ridge regression: the best use of a thousand labelled fonts."""

import torch
from torch import Tensor, nn

from fonttag.training.examples.targets import Targets

AXES = 256
_MOST_CENTRES = 1800
_WHITENING = 0.25
_SHARPNESS = 0.5
_PENALTY = 0.2
_TRAIT_PENALTY = 0.01


class Head(nn.Module):
    """A tag's score is a weighted sum of likenesses to stored faces; a trait is linear."""

    def __init__(self, sample: Tensor) -> None:
        """`sample` holds the inputs of the faces to store."""
        super().__init__()
        spread = sample.std(0)
        self.mean = nn.Buffer(sample.mean(0))
        self.scale = nn.Buffer(1 / (spread + 0.05 * spread.mean()) / sample.shape[1] ** 0.5)
        self.axes = nn.Buffer(principal_axes(self.standardise(sample), AXES, _WHITENING))
        self.centres = nn.Buffer(self.place(sample))
        self.sharpness = _SHARPNESS
        self.tag_weights: Tensor = nn.Buffer(torch.zeros(0))
        self.tag_bias: Tensor = nn.Buffer(torch.zeros(0))
        self.trait_weights: Tensor = nn.Buffer(torch.zeros(0))
        self.trait_bias: Tensor = nn.Buffer(torch.zeros(0))

    def standardise(self, inputs: Tensor) -> Tensor:
        return (inputs - self.mean) * self.scale

    def place(self, inputs: Tensor) -> Tensor:
        """Points on the unit sphere, with the most telling axes first."""
        return nn.functional.normalize(self.standardise(inputs) @ self.axes)

    def likeness(self, places: Tensor) -> Tensor:
        distances = (2 - 2 * places @ self.centres.T).clamp(min=1e-4).sqrt()
        return torch.exp(-self.sharpness * distances)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        scores = self.likeness(self.place(inputs)) @ self.tag_weights + self.tag_bias
        return scores, self.standardise(inputs) @ self.trait_weights + self.trait_bias


def head_inputs(features: Tensor, measures: Tensor) -> Tensor:
    # Repeating the few measures keeps them from being lost among hundreds of features.
    return torch.cat([features, measures.repeat(1, 3)], 1)


def principal_axes(centred: Tensor, count: int, whitening: float) -> Tensor:
    """Whitening from 0 to 1 evens out how far the points spread along each axis."""
    _, spreads, axes = torch.linalg.svd(centred, full_matrices=False)
    axes = axes.T * (spreads / spreads[0]).clamp(min=1e-3) ** -whitening
    return nn.functional.pad(axes, (0, count - axes.shape[1])).contiguous()


def fit_head(inputs: Tensor, targets: Targets) -> Head:
    """The best-labelled faces are the ones stored, and every face takes part in the fit."""
    priority = (targets.trust.sum(1) + 1) * (0.5 + torch.rand_like(targets.trust[:, 0]))
    head = Head(inputs[priority.argsort(descending=True)[:_MOST_CENTRES]])
    scores, trust = targets.scores, targets.trust
    head.tag_bias = (scores * trust).sum(0) / trust.sum(0).clamp(min=1e-6)
    head.tag_weights = scores.new_zeros(len(head.centres), scores.shape[1])
    likeness, penalty = head.likeness(head.place(inputs)), _PENALTY * head.likeness(head.centres)
    patterns, pattern_of = trust.unique(dim=1, return_inverse=True)
    for number, weights in enumerate(patterns.T):
        rows, columns = weights > 0, pattern_of == number
        wanted = (scores - head.tag_bias)[rows][:, columns]
        head.tag_weights[:, columns] = _ridge(likeness[rows], wanted, weights[rows], penalty)

    standard = nn.functional.pad(head.standardise(inputs), (0, 1), value=1)
    penalty = _TRAIT_PENALTY * torch.eye(standard.shape[1], device=inputs.device)
    linear = _ridge(standard, targets.traits, torch.ones_like(priority), penalty)
    head.trait_weights, head.trait_bias = linear[:-1].clone(), linear[-1].clone()
    return head


def _ridge(inputs: Tensor, wanted: Tensor, weights: Tensor, penalty: Tensor) -> Tensor:
    weighted = inputs.double().T * weights
    system = weighted @ inputs.double() + penalty
    system.diagonal().add_(1e-4)  # two stored faces may be the same
    solution: Tensor = torch.linalg.solve(system, weighted @ wanted.double())
    return solution.float()
