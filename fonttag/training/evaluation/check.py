"""Score a tag model on the Debian fonts that no model learns from, as a user's folder."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from fonttag.catalog.catalog import PICTURE_TAGS
from fonttag.library.api import Library
from fonttag.search.core import search_catalog
from fonttag.search.query import Query
from fonttag.training.corpus.corpus import POSITIVE, Corpus, Family, score_table
from fonttag.training.evaluation.figures import likeliest_figures
from fonttag.training.evaluation.metrics import average_precision
from fonttag.training.evaluation.tags import probabilities, regular_row

_FIRST_ANSWERS = 10
_ENOUGH_EXAMPLES = 3


def check_figures(corpus: Corpus, families: Sequence[Family], model: Path) -> dict[str, float]:
    with TemporaryDirectory() as home:
        library = Library(home, model)
        library.scan([family.regular for family in families])
        catalog = library.catalog()
        families = [family for family in families if catalog.under(family.regular).any()]
        rows = np.array([regular_row(catalog, family.regular) for family in families])
        chances = probabilities(catalog, rows, corpus.names)
        truth = score_table(families, corpus.names)
        signs = truth[:, corpus.names.index("symbols")] == 1
        words = [tag for tag in catalog.tags if tag not in PICTURE_TAGS]
        answers = [search_catalog(catalog, Query(word, limit=_FIRST_ANSWERS)) for word in words]
        intruders = [{match.row for match in each} & set(rows[signs]) for each in answers]
        called_signs = catalog.pictures[rows]
    precisions = [
        average_precision(given[~np.isnan(true)], true[~np.isnan(true)] >= POSITIVE)
        for given, true in zip(chances.T, truth.T, strict=True)
        if (true >= POSITIVE).sum() >= _ENOUGH_EXAMPLES
    ]
    return {
        "files": len(families),
        "all_map": float(np.mean(precisions)),
        **likeliest_figures(chances, families, corpus),
        "signs": int(signs.sum()),
        "signs_missed": int((signs & ~called_signs).sum()),
        "letters_called_signs": int((called_signs & ~signs).sum()),
        "signs_in_first_ten": len(set().union(*intruders)),
        "words_with_signs": sum(map(bool, intruders)),
    }
