"""Measure how often a designer's description of a font finds that font.

The query is its first 40 words, without names. It is ranked among the families of its own fold of
the train split, by tags from a model that has not learned from that fold and a word table that has
not read its descriptions. The figure is the chance of a place in the first 20 among 194 of them.

    python benchmarks/sentences.py CORPUS TRAINED WORK [--dictionary FILE] [--folds 2 3]

TRAINED is the --work folder of `fonttag train --preset best`. WORK keeps the scan and the encoded
words for another run.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.stats import hypergeom

from fonttag import Catalog, Library, Query, UsageError, Words
from fonttag.catalog.columns import read_columns
from fonttag.catalog.lookup import find_rows, regular_row
from fonttag.search.core import rank_catalog
from fonttag.search.parsing import free_text
from fonttag.training.corpus.corpus import Corpus, read_corpus
from fonttag.training.run import Run
from fonttag.training.tags.recipe import HELD_OUT, OUT_OF_FOLD
from fonttag.training.words.descriptions import read_descriptions, without_names
from fonttag.training.words.dictionary import read_dictionary
from fonttag.training.words.recipe import TableMaker

WORDS, FIRST, FAMILIES, FOLDS = 40, 20, 194, 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("trained", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--dictionary", type=Path)
    parser.add_argument("--folds", type=int, nargs="+", default=range(FOLDS))
    options = parser.parse_args()
    corpus, run = read_corpus(options.corpus), Run(options.work)
    run.folder.mkdir(parents=True, exist_ok=True)
    texts, (catalog, rows) = (
        read_descriptions(options.corpus / "descriptions.csv"),
        unseen_catalog(run, corpus, options.trained),
    )
    maker = TableMaker(run, read_dictionary(options.dictionary), catalog)
    described = [family for family in corpus.training if family.name in texts]
    found = defaultdict(list)
    for fold in options.folds:
        path = run.folder / f"fold-{fold}.bin"
        maker.write(path, [family for family in described if family.fold(FOLDS) != fold], texts)
        among = np.zeros(len(catalog), bool)
        among[[rows[f.name] for f in corpus.training if f.fold(FOLDS) == fold]] = True
        free_text.table.cache_clear()
        with patch.object(free_text, "TABLE", path):
            for family in (family for family in described if family.fold(FOLDS) == fold):
                opening = " ".join(texts[family.name].split()[:WORDS])
                query = without_names(opening, family.name, maker.listed)
                found[fold].append(chance(catalog, query, rows[family.name], among))
    for name, chances in [*found.items(), ("all", np.concatenate(list(found.values())))]:
        share, refused = np.nan_to_num(chances), np.isnan(chances).sum()
        print(
            f"fold {name}: {share.mean():.1%} ± {share.std() / len(share) ** 0.5:.1%} in the first"
            f" {FIRST}; {refused} of {len(share)} refused"
        )


def chance(catalog: Catalog, query: str, row: int, among: np.ndarray) -> float:
    """Of a place among the first, with the default listing. NaN if the query is refused."""
    try:
        listed = rank_catalog(
            catalog, Query(query), Words(), among=among, endless=True
        ).rows.tolist()
    except UsageError:
        return np.nan
    if row not in listed:
        return 0
    return hypergeom.cdf(FIRST - 1, among.sum() - 1, listed.index(row), FAMILIES - 1)


def unseen_catalog(run: Run, corpus: Corpus, trained: Path) -> tuple[Catalog, dict[str, int]]:
    """The corpus with out-of-fold tags for the train split, and the row of each regular face."""
    library = Library(run.folder / "home", trained / HELD_OUT)
    library.scan([file for family in corpus.families for file in family.files])
    scanned, unseen = library.catalog(), np.load(trained / OUT_OF_FOLD)
    assert list(unseen["tags"]) == list(scanned.tags)
    rows = {f.name: regular_row(scanned, find_rows(scanned, f.regular)) for f in corpus.training}
    scanned.save(run.folder / "catalog")
    arrays = read_columns(run.folder / "catalog")[1]
    scores, chances = (
        arrays["scores"].copy(),
        dict(zip(unseen["families"], unseen["probabilities"], strict=True)),
    )
    for name, row in rows.items():
        scores[:, row] = chances[name]
    return Catalog(arrays | {"scores": scores}, scanned.tags.values()), rows


if __name__ == "__main__":
    main()
