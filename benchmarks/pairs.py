"""Measure `pair` on people's pairs of a heading and a body font.

Every family of the corpus is ranked as a body for each heading. The pairs that involve a test
family are scored, or with `--split train` the others. Give a model that has not learned from the
test split.

    python benchmarks/pairs.py CORPUS --model held-out.pt [--split train] [--home FOLDER]
"""

import argparse
import csv
import tempfile
from pathlib import Path

import numpy as np

from fonttag import Library, Query
from fonttag.catalog.lookup import find_rows, regular_row
from fonttag.search.core import rank_catalog
from fonttag.search.pairing import Pairing

RESAMPLES = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--home", type=Path, help="a library to keep the scan in")
    options = parser.parse_args()
    families = {row["family"]: row for row in read(options.corpus / "families.csv")}
    pairs = [(row["heading"], row["body"]) for row in read(options.corpus / "pairs.csv")]
    tested = [any(families[name]["split"] == "test" for name in pair) for pair in pairs]
    pairs = [p for p, test in zip(pairs, tested, strict=True) if test == (options.split == "test")]
    with tempfile.TemporaryDirectory() as home:
        library = Library(options.home or home, options.model)
        library.scan(options.corpus / "fonts")
        catalog = library.catalog()

        def row_of(name: str) -> int:
            file = options.corpus / "fonts" / families[name]["folder"] / families[name]["regular"]
            return regular_row(catalog, find_rows(catalog, file))

        headings, bodies = (np.array(list(map(row_of, side))) for side in zip(*pairs, strict=True))
        places, scores = map(
            np.array, zip(*(rank(catalog, h, bodies) for h in headings), strict=True)
        )
    chosen = np.diag(places)
    draws = np.random.default_rng(0).integers(len(pairs), size=(RESAMPLES, len(pairs)))
    low, high = np.percentile([auc(scores[np.ix_(draw, draw)]) for draw in draws], [2.5, 97.5])
    print(f"{len(pairs)} pairs, {len(catalog.family_names)} families")
    print(f"the chosen body's median place: {np.median(chosen):.1%} down the list")
    print(f"in the best tenth: {np.mean(chosen <= 0.1):.0%}")
    print(f"AUC against shuffled pairs: {auc(scores):.3f} (95%: {low:.3f} to {high:.3f})")


def rank(catalog, heading: int, bodies: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each body's place as a share of the list, and its score. A heading's own family has none."""
    found = rank_catalog(catalog, Query(all=True), like=Pairing(catalog, heading, "heading"))
    places, scores = np.ones(len(catalog.family_names)), np.full(len(catalog.family_names), np.nan)
    listed = catalog.family_numbers[found.rows]
    places[listed], scores[listed] = np.arange(1, len(listed) + 1) / len(listed), found.scores
    return places[catalog.family_numbers[bodies]], scores[catalog.family_numbers[bodies]]


def auc(scores: np.ndarray) -> float:
    """The chosen pairs, on the diagonal, against every heading with every body.

    Each font is as common on both sides, so a score for the body alone earns one half.
    """
    chosen, shuffled = np.nan_to_num(np.diag(scores)), np.sort(scores[~np.isnan(scores)])
    below = [np.searchsorted(shuffled, chosen, side) for side in ("left", "right")]
    return float(np.mean(below) / len(shuffled))


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


if __name__ == "__main__":
    main()
