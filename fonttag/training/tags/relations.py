"""Tags that know about each other."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from fonttag.catalog.catalog import PICTURE_TAGS
from fonttag.faces.tag import Tag

_RIVALS = (
    "sans serif slab script blackletter",
    "high-contrast low-contrast",
    "all-caps small-caps",
    "one-story-a two-story-a",
    "one-story-g two-story-g",
    "round-dots square-dots",
)
_CAPITALS = ("all-caps", "small-caps")
_OF_LOWER_CASE = " ".join(_RIVALS[-3:]).split()
OF_LATIN_LETTERS = (*_CAPITALS, *_OF_LOWER_CASE, "large-x-height", "small-x-height")


class Relations(nn.Module):
    """From logits to probabilities. Without genres among the tags, each is on its own.

    Rivals share one whole between them. Genres share their class, with some overlap, since a face
    may have two. A font of signs has no other tag, and one of capitals no shapes of the lower case.
    """

    def __init__(self, tags: Sequence[Tag]) -> None:
        super().__init__()
        names = [tag.name for tag in tags]
        classes = [tag.within if tag.within in names else "" for tag in tags]
        rivals, spoilers = torch.eye(len(tags)), torch.zeros(len(tags), len(tags))

        def link(matrix: Tensor, sources: Iterable[str], targets: Iterable[str]) -> None:
            rows, columns = (
                [name in some for name in names] for some in map(set, (sources, targets))
            )
            matrix[torch.tensor(rows)[:, None] & torch.tensor(columns)] = 1

        if any(classes):
            genres = [[t.name for t in tags if t.within == name] for name in set(classes) - {""}]
            for group in [*map(str.split, _RIVALS), *genres]:
                link(rivals, group, group)
            link(spoilers, ["symbols"], set(names) - set(PICTURE_TAGS))
            link(spoilers, _CAPITALS, _OF_LOWER_CASE)
        self.rivals, self.spoilers = nn.Buffer(rivals), nn.Buffer(spoilers)
        self.is_genre = nn.Buffer(torch.tensor(list(map(bool, classes))))
        self.classes = nn.Buffer(torch.tensor([names.index(c) if c else 0 for c in classes]))
        self.overlap = nn.Parameter(torch.zeros(len(tags)))

    def forward(self, logits: Tensor) -> Tensor:
        odds = logits.clamp(-30, 30).exp()
        shares = (odds / (odds @ self.rivals + ~self.is_genre)).clamp(max=1 - 1e-6)
        misses = torch.log1p(-shares)
        in_class = -torch.expm1(misses * self.overlap[self.classes].exp())
        chances = torch.where(self.is_genre, shares[:, self.classes] * in_class, shares)
        return chances * (misses @ self.spoilers).exp()
