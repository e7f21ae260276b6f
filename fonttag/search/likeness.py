"""How much each face looks like a given one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.faces.face import Face
from fonttag.faces.names import family_key
from fonttag.search.ordering import plainness

_SAME_DESIGN = 0.8


@dataclass(frozen=True)
class Example:
    """The face to find others like. Its catalog need not be the one that is searched."""

    catalog: Catalog
    row: int

    @classmethod
    def among(cls, catalog: Catalog, rows: Sequence[int]) -> "Example":
        """The plainest of these faces: a family's regular."""
        return cls(catalog, rows[int(plainness(catalog, np.array(rows)).argmax())])

    @property
    def face(self) -> Face:
        return self.catalog.faces([self.row])[0]

    def likeness(self, catalog: Catalog) -> NDArray[np.float32]:
        """From 0 to 1 for each row."""
        cosines = catalog.embeddings @ self.catalog.embeddings[self.row]
        likeness: NDArray[np.float32] = np.clip((1 + cosines) / 2, 0, 1) ** 2
        return likeness

    def relatives(self, catalog: Catalog) -> Mask:
        """The rows of its own family, and of other releases of it, but not of mere namesakes."""
        numbers = self.catalog.family_numbers
        name = self.catalog.family_names[numbers[self.row]]
        named = np.array(catalog.named("family_keys", family_key(name)), int)
        cosines = (
            catalog.embeddings[named] @ self.catalog.embeddings[numbers == numbers[self.row]].T
        )
        related = named[cosines.max(axis=1) >= _SAME_DESIGN]
        return np.isin(catalog.family_numbers, catalog.family_numbers[related])
