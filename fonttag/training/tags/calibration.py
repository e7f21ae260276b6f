"""Turn scores into honest probabilities, and measure how far each tag can be trusted."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from fonttag.catalog.catalog import PICTURE_TAGS
from fonttag.faces.tag import Tag
from fonttag.training.evaluation.metrics import Numbers, Truth, average_precision
from fonttag.training.tags.relations import Relations

RELIABLE_PRECISION = 0.2
"""The average precision, on unseen families, that a reliable tag reaches."""
_ENOUGH_EXAMPLES = 3
_WANTED_PRECISION = 0.75
_THRESHOLDS = (0.5, 0.55, 0.6)  # from one half up, as lower ones gave faces opposite tags
# A font of pictures answers no other query, so only a clear case may count as one.
_PICTURE_THRESHOLD = 0.8
_BEND = 0.06
_PULL_TO_COMMON_CURVE = 1.0


class Calibration(nn.Module):
    """A rising logistic curve for each tag, steepest at the low scores where most fonts lie."""

    def __init__(self, tags: Sequence[Tag]) -> None:
        super().__init__()
        self.common = nn.Parameter(torch.tensor([1.0, 1.0, -1.0]))
        self.own = nn.Parameter(torch.zeros(len(tags), 3))
        self.relations = Relations(tags)
        self.bend = _BEND

    def forward(self, scores: Tensor) -> Tensor:
        straight, curved, offset = (self.common + self.own).unbind(1)
        bent = torch.asinh(scores / self.bend) - 2
        logits = straight.exp() * (scores - 0.3) + curved.exp() * bent / 3 + offset
        chances: Tensor = self.relations(logits)
        return chances


def fit_calibration(
    tags: Sequence[Tag], scores: Tensor, truth: Tensor, known: Tensor
) -> Calibration:
    """`scores` must come from models that did not learn from these fonts."""
    curve = Calibration(tags).to(scores.device)
    search = torch.optim.LBFGS(curve.parameters(), max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        search.zero_grad()
        misfit = nn.functional.binary_cross_entropy(
            curve(scores).clamp(1e-9, 1 - 1e-6), truth.float(), known.float(), reduction="sum"
        )
        prior = _PULL_TO_COMMON_CURVE * curve.own.square().sum() + 0.1 * curve.common.square().sum()
        total = (misfit + prior) / len(scores)
        total.backward()
        return total

    search.step(loss)
    return curve.requires_grad_(False)


def assess(tag: Tag, probabilities: Numbers, truth: Truth, folds: NDArray[np.int64]) -> Tag:
    """The tag with its reliability and threshold, from predictions for unseen fonts."""
    pictures = tag.name in PICTURE_TAGS
    per_fold = np.bincount(folds[truth], minlength=1)
    if per_fold.sum() - per_fold.max() < _ENOUGH_EXAMPLES:
        # Its examples are a few relatives, so no fold could learn from the others. Barcodes and
        # the like are plain to see all the same, and must be kept out of other answers.
        return replace(tag, threshold=_THRESHOLDS[0 if pictures else -1], reliable=pictures)
    thresholds = (_PICTURE_THRESHOLD,) if pictures else _THRESHOLDS
    precise = [
        threshold
        for threshold in thresholds
        if (given := truth[probabilities >= threshold]).size and np.mean(given) >= _WANTED_PRECISION
    ]
    reliability = round(average_precision(probabilities, truth), 3)
    return replace(
        tag,
        threshold=min(precise, default=thresholds[-1]),
        reliability=reliability,
        # A genre is at worst taken for a neighbour in its class, and its odds say how sure it is.
        reliable=reliability >= RELIABLE_PRECISION or bool(tag.within),
    )
