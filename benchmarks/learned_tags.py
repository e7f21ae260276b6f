"""Measure a tag that is learned from three fonts.

Each benchmark tag is given, under a new name, to three families that have it; `search` then ranks
the other families of the split. The search cannot use the model's own score for the tag, but the
embeddings are partly made from the scores of all tags, so a wholly new idea may do worse.

    python benchmarks/learned_tags.py CORPUS --model WORK/held-out.pt [--split train]
"""

import random
import tempfile
from statistics import mean

import numpy as np
from corpus_tags import Family, benchmark_tags, families, parse_options

from fonttag import Library
from fonttag.catalog.catalog import Catalog
from fonttag.search.core import search_catalog
from fonttag.search.query import Query

EXAMPLES = 3
DRAWS = 10


def average_precision(hits: list[bool]) -> float:
    return float((np.cumsum(hits) / np.arange(1, len(hits) + 1))[hits].mean())


def trial(catalog: Catalog, everyone: list[Family], tag: str, draw: int) -> tuple[float, float]:
    """The average precision of the learned tag, and of a random order."""
    chance = random.Random(f"{tag} {draw}")
    examples = chance.sample([family for family in everyone if tag in family.tags], EXAMPLES)
    catalog.labels = {family.row: {"mine": True} for family in examples}
    truth = {family.row: tag in family.tags for family in everyone if family not in examples}
    among = np.isin(np.arange(len(catalog)), list(truth))
    hits = [
        truth[m.row]
        for m in search_catalog(catalog, Query("mine", all=True, faces=True), among=among)
    ]
    return average_precision(hits), average_precision(chance.sample(hits, len(hits)))


def main() -> None:
    options = parse_options(__doc__)
    with tempfile.TemporaryDirectory() as home:
        catalog, everyone = families(options.corpus, options.split, Library(home, options.model))
        tags = benchmark_tags(options.corpus)
        tags = [tag for tag in tags if sum(tag in one.tags for one in everyone) > EXAMPLES]
        trials = [trial(catalog, everyone, tag, draw) for tag in tags for draw in range(DRAWS)]
    learned, chance = map(mean, zip(*trials, strict=True))
    print(f"{len(tags)} tags, {len(everyone)} {options.split} families, {DRAWS} draws of examples")
    print(f"mAP {learned:.3f}, chance {chance:.3f}")


if __name__ == "__main__":
    main()
