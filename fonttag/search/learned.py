"""Learn a user's own tag from the stored embeddings of the fonts that were given it."""

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Catalog

FEWEST_EXAMPLES = 3
SUREST_GUESS = 0.95
_SAMPLE = 2000
_STEEPNESS = 8
_HALFWAY = 0.6


def learned_scores(
    catalog: Catalog, tag: str, untaught: NDArray[np.float32] | float = 0
) -> NDArray[np.float32]:
    """1 or 0 where the user said so. Elsewhere a guess: `untaught` while examples are too few."""
    said = {row: labels[tag] for row, labels in catalog.labels.items() if tag in labels}
    given = [row for row in said if said[row]]
    scores = np.full(len(catalog), SUREST_GUESS * untaught, np.float32)
    if len(given) >= FEWEST_EXAMPLES:
        refused = [row for row in said if not said[row]]
        scores[:] = SUREST_GUESS * _guess(catalog, given, refused)
    scores[list(said)] = list(said.values())
    return scores


def _guess(catalog: Catalog, given: list[int], refused: list[int]) -> NDArray[np.float32]:
    """How far each face lies along the line from the library's average to the examples'."""
    wanted = _centre(catalog, given)
    others = catalog.embeddings[:: max(len(catalog) // _SAMPLE, 1)].mean(axis=0)
    if refused:
        share = len(refused) / (len(refused) + len(given)) / 2
        others = (1 - share) * others + share * _centre(catalog, refused)
    direction = (wanted - others).astype(np.float32)
    # 0 for the average font, 1 for the average example
    along = (catalog.embeddings @ direction - others @ direction) / (direction @ direction + 1e-9)
    guesses: NDArray[np.float32] = 0.5 + 0.5 * np.tanh(_STEEPNESS * (along - _HALFWAY) / 2)
    return guesses


def _centre(catalog: Catalog, rows: list[int]) -> NDArray[np.float32]:
    """Each family counts once, however many of its faces are among the rows."""
    _, family, sizes = np.unique(
        catalog.family_numbers[rows], return_inverse=True, return_counts=True
    )
    centre: NDArray[np.float32] = np.average(catalog.embeddings[rows], 0, 1 / sizes[family])
    return centre
