"""From features to scores by kernel ridge regression: the best use of a thousand labelled fonts."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, pad

from fonttag.training.examples.targets import Targets

AXES = 768
_EMBEDDED_AXES, _EMBEDDED_TAG_AXES = 96, 32
_MOST_FOR_AXES = 2400
_WHITENING = 0.25
_PENALTY = 0.3
_TRAIT_PENALTY = 0.05
_MOST_ITERATIONS = 200
_TOLERANCE = 2e-3


class Head(nn.Module):
    """A tag's score is a weighted sum of likenesses to the stored faces; a trait is linear."""

    def __init__(self, features: Tensor, shares: Tensor, sample: Tensor) -> None:
        """`features` are those of the faces to store, and `sample` of those that set the axes."""
        super().__init__()
        spread = sample.std(0)
        self.mean = nn.Buffer(sample.mean(0))
        self.scale = nn.Buffer(shares.sqrt() / (spread + 0.05 * spread.mean()))
        self.axes = nn.Buffer(_principal_axes((sample - self.mean) * self.scale).half())
        self.places = nn.Buffer(normalize(self.project(features)).half())
        self.embedded = _EMBEDDED_AXES
        self.bias: Tensor = nn.Buffer(torch.zeros(0))
        self.weights: Tensor = nn.Buffer(torch.zeros(0))
        self.profile: Tensor = nn.Buffer(torch.zeros(0))
        self.trait_weights: Tensor = nn.Buffer(torch.zeros(0))
        self.trait_bias: Tensor = nn.Buffer(torch.zeros(0))

    def project(self, features: Tensor) -> Tensor:
        """Coordinates with the most telling axes first."""
        return ((features - self.mean) * self.scale) @ self.axes.float()

    def likeness(self, coordinates: Tensor) -> Tensor:
        return torch.exp(normalize(coordinates) @ self.places.float().T - 1)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Scores, traits, and embeddings: half how a face is drawn, half what it is good for."""
        coordinates = self.project(features)
        leanings = self.likeness(coordinates) @ self.weights
        halves = [normalize(coordinates[:, : self.embedded]), normalize(leanings @ self.profile)]
        traits = coordinates @ self.trait_weights + self.trait_bias
        return leanings + self.bias, traits, normalize(torch.cat(halves, 1))


def fit_head(features: Tensor, shares: Tensor, targets: Targets) -> Head:
    """Every face is stored. The best-labelled ones are the likeliest to set the axes."""
    scores, trust = targets.scores, targets.trust
    priority = (trust.sum(1) + 10) * torch.rand_like(trust[:, 0])
    head = Head(features, shares, features[priority.argsort(descending=True)[:_MOST_FOR_AXES]])
    head.bias = (scores * trust).sum(0) / trust.sum(0).clamp(min=1e-6)
    likeness = head.likeness(head.places.float())
    head.weights = _ridge(likeness, scores - head.bias, trust / _PENALTY)

    leanings = likeness @ head.weights
    scale = (leanings.std(0) + 0.01) ** -0.5  # so that rare tags count too
    axes = torch.linalg.svd(leanings * scale, full_matrices=False).Vh.T * scale[:, None]
    head.profile = pad(axes, (0, _EMBEDDED_TAG_AXES - axes.shape[1])).contiguous()

    measured = ~targets.traits.isnan().any(1)
    inputs = pad(head.project(features[measured]), (0, 1), value=1).double()
    system = inputs.T @ inputs + _TRAIT_PENALTY * torch.eye(inputs.shape[1], device=inputs.device)
    linear = torch.linalg.solve(system, inputs.T @ targets.traits[measured].double()).float()
    head.trait_weights, head.trait_bias = linear[:-1].clone(), linear[-1].clone()
    return head


def _principal_axes(centred: Tensor) -> Tensor:
    """Scaled to even out, a little, how far the points spread along each."""
    variances, vectors = torch.linalg.eigh(centred @ centred.T)
    variances, vectors = variances.flip(0)[:AXES], vectors.flip(1)[:, :AXES]
    relative = (variances / variances[0]).clamp(min=1e-6)
    axes = normalize(centred.T @ vectors, dim=0) * (relative > 1e-6)
    return pad(axes * relative ** (-_WHITENING / 2), (0, AXES - len(variances)))


def _ridge(likeness: Tensor, wanted: Tensor, trust: Tensor) -> Tensor:
    """Each face's weight for each tag, by conjugate gradients: every tag trusts other faces."""
    root = trust.sqrt()
    residual = root * wanted
    solution, direction, size = torch.zeros_like(wanted), residual, residual.square().sum(0)
    enough = _TOLERANCE**2 * size
    for _ in range(_MOST_ITERATIONS):
        if (size <= enough).all():
            break
        pushed = direction + root * (likeness @ (root * direction))
        step = size / (direction * pushed).sum(0).clamp(min=1e-20)
        solution, residual = solution + step * direction, residual - step * pushed
        size, before = residual.square().sum(0), size
        direction = residual + size / before.clamp(min=1e-20) * direction
    return root * solution
