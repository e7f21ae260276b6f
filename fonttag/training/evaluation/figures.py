"""The benchmark's and the paper's retrieval figures, for any way of ranking families."""

import random
from collections.abc import Callable, Sequence

import numpy as np

from fonttag.search.parsing.reading import OPPOSITES
from fonttag.training.corpus.corpus import POSITIVE, Corpus, Family, score_table
from fonttag.training.evaluation.metrics import (
    Numbers,
    average_precision,
    calibration_error,
    ndcg,
    shared_pairs,
)

Ranker = Callable[[Sequence[str]], Numbers]
"""Takes a query's tags and gives a score for each family."""

_QUERIES_A_FAMILY = 3
_TRIPLES_A_TAG = 30
_CLEAR_LEAD = 0.2
_TEXT_CLASSES = ("sans", "serif")


def retrieval_figures(rank: Ranker, families: Sequence[Family], corpus: Corpus) -> dict[str, float]:
    """The frequent tags are the benchmark's; `all` are those with a score for every family."""
    table = dict(zip(corpus.names, score_table(families, corpus.names).T, strict=True))
    truth = {tag: scores >= POSITIVE for tag, scores in table.items() if not np.isnan(scores).any()}
    every = [tag for tag in truth if truth[tag].any()]
    frequent = [tag for tag in every if tag in corpus.benchmark]
    if not frequent:
        return {}
    pairs = shared_pairs(np.stack([truth[tag] for tag in frequent], 1))
    chance = random.Random(0)
    query_sets: dict[str, Sequence[Sequence[str]]] = {
        "single": [(tag,) for tag in frequent],
        "pairs": [(frequent[first], frequent[second]) for first, second in pairs],
        "all": [(tag,) for tag in every],
        "multi": _subsets(
            [[t for t in frequent if truth[t][n]] for n in range(len(families))], chance
        ),
    }
    figures = {}
    for name, queries in query_sets.items():
        # A family can be both light and bold, but `suggest` refuses such a query.
        asked = [q for q in queries if not any(pair <= set(q) for pair in OPPOSITES)]
        answers = [(rank(q), np.logical_and.reduce([truth[tag] for tag in q])) for q in asked]
        if answers:
            figures[f"{name}_map"] = float(np.mean([average_precision(*a) for a in answers]))
            figures[f"{name}_ndcg"] = float(np.mean([ndcg(*a) for a in answers]))
    places = [
        place for tag in frequent for place in _best_of_three(rank([tag]), table[tag], chance)
    ]
    if places:
        figures["best_of_three_accuracy"] = float(np.mean(np.array(places) == 1))
        figures["best_of_three_rank"] = float(np.mean(places))
    return figures


def probability_figures(
    chances: Numbers, families: Sequence[Family], corpus: Corpus
) -> dict[str, float]:
    """All the figures for a table of (families, learned tags), with queries scored as products."""
    columns = {tag: column for column, tag in enumerate(corpus.names)}
    ranked = retrieval_figures(
        lambda tags: chances[:, [columns[tag] for tag in tags]].prod(1), families, corpus
    )
    return (
        ranked
        | calibration_figures(chances, families, corpus)
        | likeliest_figures(chances, families, corpus)
    )


def calibration_figures(
    chances: Numbers, families: Sequence[Family], corpus: Corpus
) -> dict[str, float]:
    scores = score_table(families, corpus.names)
    known, truth = ~np.isnan(scores), scores >= POSITIVE
    benchmark = known & np.isin(corpus.names, corpus.benchmark)
    return {
        "calibration_error": calibration_error(chances[benchmark], truth[benchmark]),
        "calibration_error_all": calibration_error(chances[known], truth[known]),
    }


def likeliest_figures(
    chances: Numbers, families: Sequence[Family], corpus: Corpus
) -> dict[str, float]:
    """How often the likeliest class, or sans or serif genre, is right for a family with one."""
    truth, figures = score_table(families, corpus.names) >= POSITIVE, {}
    for name, columns in (
        ("likeliest_class", np.isin(corpus.names, [tag.within for tag in corpus.learned])),
        ("likeliest_genre", np.array([tag.within in _TEXT_CLASSES for tag in corpus.learned])),
    ):
        if (rows := truth[:, columns].any(1)).any():
            likeliest = chances[rows][:, columns].argmax(1, keepdims=True)
            figures[name] = float(np.take_along_axis(truth[rows][:, columns], likeliest, 1).mean())
    return figures


def _subsets(tags_of_families: list[list[str]], chance: random.Random) -> list[tuple[str, ...]]:
    """The paper's multi-tag queries: 2 to 5 of a family's own tags."""
    return sorted(
        {
            tuple(sorted(chance.sample(tags, chance.randint(2, min(5, len(tags))))))
            for tags in tags_of_families
            if len(tags) >= 2
            for _ in range(_QUERIES_A_FAMILY)
        }
    )


def _best_of_three(predicted: Numbers, graded: Numbers, chance: random.Random) -> list[int]:
    """Where the clearly best of three families that all have some of the tag is placed."""
    scored = np.flatnonzero(graded > 0).tolist()
    triples = (chance.sample(scored, 3) for _ in range(_TRIPLES_A_TAG if len(scored) >= 3 else 0))
    ordered = (sorted(triple, key=lambda row: -graded[row]) for triple in triples)
    return [
        1 + int((predicted[others] >= predicted[best]).sum())
        for best, *others in ordered
        if graded[best] - graded[others[0]] >= _CLEAR_LEAD - 1e-9
    ]
