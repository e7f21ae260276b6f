"""Run a learned ranking for queries of several tags (Chen et al. 2019, section 4.4) in NumPy."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

POWER = 0.1
EPSILON = 1e-8


def retrieval_scores(
    weights: Mapping[str, list[list[float]]],
    probabilities: NDArray[np.floating],
    queried_columns: Sequence[int],
) -> NDArray[np.float64]:
    """Each face's affinity to the query, from 0 to 1. `probabilities` is (faces, all tags)."""
    hidden, hidden_bias, output, output_bias = (
        np.array(weights[name]) for name in ("hidden", "hidden_bias", "output", "output_bias")
    )
    # The tags outside the query are masked to one constant, which joins the bias.
    asked, masked = list(queried_columns), EPSILON**POWER
    lifted = (probabilities[:, asked].astype(np.float64) + EPSILON) ** POWER - masked
    features = np.maximum(lifted @ hidden[:, asked].T + masked * hidden.sum(1) + hidden_bias, 0)
    affinity: NDArray[np.float64] = 0.5 + 0.5 * np.tanh((features @ output.T + output_bias) / 2)
    return affinity[:, 0]
