"""The read-only, column-wise snapshot of a library that searches run on.

It has a row for each distinct face that is present, ordered by name, and needs only NumPy.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.collections import Collection, Entry, Stored, known_name, members_of
from fonttag.catalog.columns import Arrays, Texts, read_columns, write_columns
from fonttag.catalog.columns import Mask as Mask
from fonttag.catalog.copies import Copies
from fonttag.catalog.families import Families
from fonttag.catalog.tagged import PICTURE_TAGS as PICTURE_TAGS
from fonttag.catalog.tagged import Labels, TaggedRows
from fonttag.faces.face import Copy, Face
from fonttag.faces.family import Family
from fonttag.faces.tag import Tag
from fonttag.paths import AnyPath


class Catalog(TaggedRows):
    def __init__(
        self,
        arrays: Arrays,
        tags: Iterable[Tag],
        retrieval: dict[str, list[list[float]]] | None = None,
        labels: Labels | None = None,
        collections: Stored | None = None,
    ) -> None:
        super().__init__(arrays, tags, labels)
        self.retrieval = retrieval
        self.collections: Stored = collections or {}
        """The user's collections by name. `collection` gives the rows of one."""
        self.embeddings: NDArray[np.float32] = arrays["embeddings"]
        self.keys: NDArray[np.bytes_] = arrays["keys"]
        """16 ASCII characters for each row that change with the face's content, not its place."""
        self.font_ids: NDArray[np.int64] = arrays["font_ids"]
        self.family_numbers: NDArray[np.int32] = arrays["family_numbers"]
        self.weights: NDArray[np.float32] = arrays["weights"]
        self.widths: NDArray[np.float32] = arrays["widths"]
        self.italics: Mask = arrays["italics"]
        self.variable: Mask = arrays["variable"]
        self.scripts: NDArray[np.str_] = arrays["scripts"]
        self.proportions: NDArray[np.float32] = arrays["proportions"]
        """For each row, its measured weight, width, contrast and x-height, or NaN."""
        self.families = Families(arrays)
        """Facts of whole families, indexed by the values of `family_numbers`."""
        self._copies = Copies(arrays)

    @classmethod
    def load(cls, path: Path) -> "Catalog":
        """Open a file that `save` wrote. Raises OSError, or ValueError if it is damaged."""
        header, arrays = read_columns(path)
        tags = [Tag(**tag) for tag in header["tags"]]
        lists = {name: [*map(Entry._make, it)] for name, it in header.get("collections", ())}
        return cls(arrays, tags, header["retrieval"], dict(header["labels"]), lists)

    def save(self, path: Path) -> None:
        tags, labels = list(map(asdict, self.tags.values())), list(self.labels.items())
        header = {"tags": tags, "retrieval": self.retrieval, "labels": labels}
        write_columns(path, header | {"collections": [*self.collections.items()]}, self._arrays)

    @property
    def edition(self) -> str:
        """Catalogs of one edition have the same rows, and differ only in labels and collections."""
        return str(self._arrays["edition"][0], "ascii")

    @cached_property
    def family_names(self) -> list[str]:
        """Indexed by the values of `family_numbers`."""
        return Texts(self._arrays, "family_names").all()

    def all_copies(self) -> Iterable[tuple[int, str, int, str, str, str]]:
        """(row, path, index, family, style, PostScript name) for each face of each file."""
        return self._copies.names()

    def collection(self, name: str, among: Stored | None = None) -> Collection:
        """Raises UsageError if none has this name, in any letter case."""
        stored = self.collections if among is None else among
        name = known_name(stored, name)
        return Collection(name, members_of(stored[name], self._arrays, self.family_names))

    def under(self, path: AnyPath) -> Mask:
        """The rows that this file or folder holds."""
        return self._mask(self._copies.rows_of(self._copies.under(path)))

    def writes(self, text: str, within: Sequence[AnyPath] = ()) -> Mask:
        """The rows that can write the text; if paths are given, by their copies under those."""
        return self._copies.writing(text, within)

    def fonts_of(self, rows: Iterable[int]) -> list[int]:
        """Their `font_ids`, and those of the further subsets that a web face is cut into."""
        return self._copies.fonts_of(rows)

    def paths_of(self, rows: Iterable[int]) -> set[str]:
        return self._copies.paths_of(rows)

    def rows_of_fonts(self, fonts: Iterable[int]) -> dict[int, int]:
        """The row of each of these fonts that is here."""
        return self._copies.rows_of_fonts(fonts)

    def where(self, fact: str, test: Callable[[Any], bool]) -> Mask:
        """The rows whose first copy passes a test of one field: `where("designer", bool)`."""
        return self._copies.where(fact, test)

    def has_feature(self, feature: str) -> Mask:
        sets = np.array([feature in each for each in self._feature_sets], bool)
        return sets[self._arrays["feature_numbers"]]

    def named(self, column: str, key: str) -> list[int]:
        """The rows with a key in `family_keys`, `face_keys`, `postscript_keys` or `other_keys`."""
        return sorted(set(self._copies.rows_of(self._copies.named(column, key)).tolist()))

    def family(self, row: int, prefer: Iterable[AnyPath] = ()) -> Family:
        """The family of a row, whole."""
        return Family(tuple(self.faces(self.families.rows(self.family_numbers[row]), prefer)))

    def styles(self, row: int) -> tuple[str, ...]:
        """The styles of a row's family."""
        return self.families.styles(self.family_numbers.item(row))

    def faces(
        self, rows: Iterable[int], prefer: Iterable[AnyPath] = (), text: str = ""
    ) -> list[Face]:
        """A face's first copy is one that can write `text`, and then one under `prefer`."""
        rows = list(map(int, rows))
        preferred = {at for path in prefer for at in self._copies.under(path).tolist()}
        scores = self._arrays["scores"][:, rows].T.astype(float).round(6)
        return [
            self._face(row, each, self._copies.of_row(row, preferred, text))
            for row, each in zip(rows, scores, strict=True)
        ]

    def _face(self, row: int, scores: NDArray[np.float64], copies: tuple[Copy, ...]) -> Face:
        labels = dict(self.labels.get(row, {}))
        tags = dict(zip(self.tags, scores.tolist(), strict=True))
        tags |= {tag: float(given) for tag, given in labels.items() if given or tag in tags}
        return Face(
            **vars(copies[0]),
            tags=tags,
            own_tags=self._own_tags(row, tags, labels),
            labels=labels,
            paths=tuple(dict.fromkeys(copy.path for copy in copies)),
            weight=float(self.weights[row]),
            width=float(self.widths[row]),
            italic=bool(self.italics[row]),
            script=str(self.scripts[row]),
            features=self._feature_sets[self._arrays["feature_numbers"][row]],
            copies=copies,
        )

    @cached_property
    def _feature_sets(self) -> list[tuple[str, ...]]:
        return [tuple(each.split()) for each in Texts(self._arrays, "feature_sets").all()]
