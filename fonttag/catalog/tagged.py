"""The tags of a catalog's rows: the model's odds, which the user's labels outrank."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.columns import Arrays, Mask, Rows
from fonttag.catalog.likeliest import likeliest
from fonttag.faces.tag import Tag

Labels = Mapping[int, Mapping[str, bool]]

PICTURE_TAGS = ("symbols", "barcode", "redaction")
"""A face with one of these has no letters for the other tags to describe."""


class TaggedRows:
    def __init__(self, arrays: Arrays, tags: Iterable[Tag], labels: Labels | None) -> None:
        self._arrays = arrays
        self.tags = {tag.name: tag for tag in tags}
        """The model's tags in the model's order, then those of the plugins' taggers."""
        self.labels: Labels = labels or {}
        """For each row with labels, what the user added (True) and removed (False)."""

    def __len__(self) -> int:
        return len(self._arrays["keys"])

    @cached_property
    def given_tags(self) -> set[str]:
        """The tags that the user has given to some face."""
        return {tag for labels in self.labels.values() for tag in labels if labels[tag]}

    @cached_property
    def user_tags(self) -> list[str]:
        """The given tags that no model knows."""
        return sorted(self.given_tags - self.tags.keys())

    def scores(self, tag: str) -> NDArray[np.float32]:
        """Each row's probability, or 1 or 0 where the user has added or removed the tag."""
        scores = np.zeros(len(self), np.float32)
        if tag in self.tags:
            scores[:] = self._arrays["scores"][list(self.tags).index(tag)]
        for row, labels in self.labels.items():
            if tag in labels:
                scores[row] = labels[tag]
        return scores

    def has(self, tag: str) -> Mask:
        """The rows that have the tag among their `own_tags`."""
        known = self.tags.get(tag)
        if not known:
            return self._labelled(tag)
        if tag in PICTURE_TAGS:
            return self.scores(tag) >= _bar(known)
        likely = (self.scores(tag) >= _bar(known)) | self.likeliest.get(tag, False)
        return likely & ~self.pictures | self._labelled(tag)

    @cached_property
    def likeliest(self) -> dict[str, Mask]:
        """For each class and genre, the rows that have it because it leads its rivals."""
        return likeliest(self.tags, self.scores)

    @cached_property
    def pictures(self) -> Mask:
        """The rows that have one of PICTURE_TAGS."""
        return self._mask(np.concatenate([self.has(tag).nonzero()[0] for tag in PICTURE_TAGS]))

    def _own_tags(
        self, row: int, tags: Mapping[str, float], labels: Mapping[str, bool]
    ) -> tuple[str, ...]:
        past = [name for name, bar in self._bars.items() if tags[name] >= bar]
        past += [name for name, rows in self.likeliest.items() if rows[row]]
        past = [tag for tag in past if tag in PICTURE_TAGS] or past
        added = [tag for tag, given in labels.items() if given]
        return tuple(dict.fromkeys([*added, *sorted(past, key=lambda tag: -tags[tag])]))

    @cached_property
    def _bars(self) -> dict[str, float]:
        return {name: _bar(tag) for name, tag in self.tags.items()}

    def _labelled(self, tag: str) -> Mask:
        return self._mask([row for row, labels in self.labels.items() if labels.get(tag)])

    def _mask(self, rows: Rows | list[int]) -> Mask:
        mask = np.zeros(len(self), bool)
        mask[rows] = True
        return mask


def _bar(tag: Tag) -> float:
    """The probability from which a tag is a face's own. A face without letters has symbols at 1."""
    return tag.threshold if tag.reliable else 1 if tag.name in PICTURE_TAGS else np.inf
