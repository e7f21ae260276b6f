"""Measure how often the first five answers of `similar` share the font's class.

Each family of the split is compared with the others, but for its relatives and look-alikes. A
family without a class (sans, serif, slab, script or monospace) is an answer and never a question.

    python benchmarks/similar.py CORPUS --model WORK/held-out.pt [--split train]
"""

import tempfile
from statistics import mean

import numpy as np
from corpus_tags import families, parse_options

from fonttag import Library
from fonttag.search.core import search_catalog
from fonttag.search.query import Query

CLASSES = {"sans", "serif", "slab", "script", "monospace"}


def main() -> None:
    options = parse_options(__doc__)
    shares, chances = [], []
    with tempfile.TemporaryDirectory() as home:
        catalog, everyone = families(options.corpus, options.split, Library(home, options.model))
        for family in everyone:
            if classes := family.tags & CLASSES:
                alike = {o.row: bool(o.tags & classes) for o in everyone if o.group != family.group}
                among = np.isin(np.arange(len(catalog)), list(alike))
                matches = search_catalog(catalog, Query(limit=5), like=family.row, among=among)
                shares.append(mean(alike[match.row] for match in matches))
                chances.append(mean(alike.values()))
    print(f"{len(shares)} of {len(everyone)} {options.split} families have a class")
    print(f"first five in that class: {mean(shares):.1%}, chance {mean(chances):.1%}")


if __name__ == "__main__":
    main()
