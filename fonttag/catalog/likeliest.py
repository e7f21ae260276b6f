"""A face's likeliest class and genre, which are its own even where the odds are under even."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.columns import Mask
from fonttag.faces.tag import Tag

# Below these the likeliest is only what is left, as when the user has removed the right one.
_LEAST_FOR_A_CLASS = 0.12
_LEAST_FOR_A_GENRE = 0.04
_TEXT = 0.5


def likeliest(
    tags: Mapping[str, Tag], scores: Callable[[str], NDArray[np.float32]]
) -> dict[str, Mask]:
    """For each class and genre, the rows that it leads. Only a text face must have a class."""
    genres = [tag for tag in tags.values() if tag.reliable and tag.within in tags]
    if not genres:
        return {}

    def leaders(names: list[str], least: float) -> dict[str, Mask]:
        table = np.stack([scores(name) for name in names])
        best = np.where(table.max(0) >= least, table.argmax(0), -1)
        return {name: best == number for number, name in enumerate(names)}

    leading = leaders(sorted({tag.within for tag in genres}), _LEAST_FOR_A_CLASS)
    for name, rows in list(leading.items()):
        rows &= (scores("text") >= _TEXT) | (scores(name) >= tags[name].threshold)
        own = [tag.name for tag in genres if tag.within == name]
        leading |= {genre: rows & its for genre, its in leaders(own, _LEAST_FOR_A_GENRE).items()}
    return leading
