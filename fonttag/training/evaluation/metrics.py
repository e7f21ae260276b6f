"""Ranking and calibration measures."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.floating]
Truth = NDArray[np.bool_]
FAMILIES_FOR_A_PAIR = 3


def average_precision(scores: Numbers, truth: Truth) -> float:
    """Equal scores count as one block, so their order cannot flatter the result."""
    at_least = scores[None, :] >= scores[truth, None]
    return float(((at_least & truth).sum(1) / at_least.sum(1)).mean())


def ndcg(scores: Numbers, truth: Truth) -> float:
    discounts = 1 / np.log2(np.arange(len(scores)) + 2)
    worst_case_order = np.lexsort((truth, -scores))
    return float(discounts[truth[worst_case_order]].sum() / discounts[: truth.sum()].sum())


def mean_average_precision(scores: Numbers, truth: Truth) -> float:
    """Over the columns that are true for some row."""
    columns = np.flatnonzero(truth.any(0))
    return float(np.mean([average_precision(scores[:, c], truth[:, c]) for c in columns]))


def shared_pairs(truth: Truth) -> Iterator[tuple[int, int]]:
    for first, second in combinations(range(truth.shape[1]), 2):
        if (truth[:, first] & truth[:, second]).sum() >= FAMILIES_FOR_A_PAIR:
            yield first, second


def calibration_error(probabilities: Numbers, truth: Truth, above: float = 0.2) -> float:
    """The expected calibration error of the probabilities over `above`, in bins of 0.1."""
    chosen = probabilities > above
    bins = np.minimum(probabilities[chosen] * 10, 9).astype(int)
    gaps = np.bincount(bins, probabilities[chosen] - truth[chosen])
    return float(np.abs(gaps).sum() / max(chosen.sum(), 1))
