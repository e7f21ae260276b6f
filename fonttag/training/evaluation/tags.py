"""Score a tag model as users meet it: through a scan, and through `suggest`'s ranking."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from fonttag.card import read_card
from fonttag.catalog.catalog import Catalog
from fonttag.errors import UsageError
from fonttag.faces.names import family_key
from fonttag.faces.regular import regularity_of
from fonttag.library.api import Library
from fonttag.library.supplies import model_for
from fonttag.scanning.report import Progress
from fonttag.search.core import search_catalog
from fonttag.search.parsing.words import Words
from fonttag.search.query import Query
from fonttag.training.corpus.corpus import POSITIVE, Corpus, Family, score_table
from fonttag.training.evaluation.figures import (
    calibration_figures,
    likeliest_figures,
    retrieval_figures,
)
from fonttag.training.evaluation.metrics import Numbers, mean_average_precision

log = logging.getLogger("fonttag")

_BOLD_FROM = 600
_FIRST_ANSWERS = 20


def evaluate_tags(
    corpus: Corpus, model: Path | None, progress: Progress | None
) -> dict[str, float]:
    """Figures for the corpus's test families, or for all of them if it sets none apart."""
    with TemporaryDirectory() as home:
        library = Library(home, model, progress)
        families = _unseen(
            corpus.testing or corpus.families, model_for(library.plugins, "tags", model)
        )
        library.scan([path for family in families for path in (family.regular, *family.files)])
        catalog = library.catalog()
        families = tuple(family for family in families if catalog.under(family.regular).any())
        corpus = corpus.with_tags(catalog.tags)
        if not (families and corpus.benchmark):
            raise UsageError(
                "the model and the corpus have no tag in common, or no font can be read"
            )
        rows = np.array([regular_row(catalog, family.regular) for family in families])
        chances = probabilities(catalog, rows, corpus.names)
        return {
            "families": len(families),
            "tags": len(corpus.benchmark),
            **retrieval_figures(_Suggester(catalog, rows), families, corpus),
            **calibration_figures(chances, families, corpus),
            **likeliest_figures(chances, families, corpus),
            **_other_scripts(catalog, Library(Path(home, "scripts"), model), families, corpus),
            **_styles(catalog, rows, families),
        }


def _unseen(families: Sequence[Family], model: Path) -> tuple[Family, ...]:
    learned = set(map(family_key, read_card(model, "tags").learned))
    unseen = tuple(family for family in families if family_key(family.name) not in learned)
    if not unseen:
        raise UsageError(
            f"{model} has learned from all of these families, so its figures would flatter it: "
            "score it on others, or see docs/accuracy.md for those of the shipped model"
        )
    if seen := len(families) - len(unseen):
        log.warning("left out, as the model has learned from them: %d of the families", seen)
    return unseen


class _Suggester:
    def __init__(self, catalog: Catalog, rows: np.ndarray) -> None:
        self._catalog, self._rows, self._words = catalog, rows.tolist(), Words()
        self._among = np.isin(np.arange(len(catalog)), rows)

    def __call__(self, tags: Sequence[str]) -> Numbers:
        query = Query(", ".join(tags), all=True, faces=True)
        answers = search_catalog(self._catalog, query, self._words, among=self._among)
        places = {match.row: place for place, match in enumerate(answers)}
        return -np.array([places[row] for row in self._rows], float)


def regular_row(catalog: Catalog, path: Path) -> int:
    rows = np.flatnonzero(catalog.under(path))
    return int(rows[np.argmax(list(map(regularity_of, catalog.faces(rows))))])


def probabilities(catalog: Catalog, rows: Iterable[int], tags: Iterable[str]) -> Numbers:
    return np.stack([catalog.scores(tag)[list(rows)] for tag in tags], 1)


def _other_scripts(
    catalog: Catalog, apart: Library, families: Sequence[Family], corpus: Corpus
) -> dict[str, float]:
    """The same families tagged from their Latin letters, and from their other script's.

    In one library the two files would count as subsets of one face.
    """
    others = {family.regular: family.other_script for family in families if family.other_script}
    if not others:
        return {}
    apart.scan(list(others.values()))
    truth = score_table([f for f in families if f.other_script], corpus.benchmark) >= POSITIVE

    def figure(catalog: Catalog, paths: Iterable[Path]) -> float:
        rows = [regular_row(catalog, path) for path in paths]
        return mean_average_precision(probabilities(catalog, rows, corpus.benchmark), truth)

    return {
        "latin_map": figure(catalog, others),
        "non_latin_map": figure(apart.catalog(), others.values()),
    }


def _styles(catalog: Catalog, regulars: np.ndarray, families: Sequence[Family]) -> dict[str, float]:
    """The model sees no flags, so what faces declare can serve as the truth here."""
    family_of = np.full(len(catalog), -1)
    for number, family in enumerate(families):
        for path in family.files:
            family_of[catalog.under(path)] = number
    members, regular, figures = family_of >= 0, regulars[family_of], {}
    bold = catalog.weights >= _BOLD_FROM
    for tag, declares in (("bold", bold), ("italic", catalog.italics)):
        if tag in catalog.tags and (compared := members & declares & ~declares[regular]).any():
            scores = catalog.scores(tag).round(4)
            figures[f"{tag}_above_regular"] = float((scores > scores[regular])[compared].mean())
    if {"bold", "sans"} <= catalog.tags.keys() and all("sans" in f.scores for f in families):
        answers = search_catalog(catalog, Query("bold sans", limit=_FIRST_ANSWERS), among=members)
        found = [(match.row, families[family_of[match.row]]) for match in answers]
        figures["bold_sans_of_20"] = sum(
            bool(bold[row] or family.looks_bold) and family.scores["sans"] >= POSITIVE
            for row, family in found
        )
    return figures
