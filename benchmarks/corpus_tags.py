"""The corpus's families, their tags and a library of their regular faces."""

import argparse
import csv
from dataclasses import dataclass
from pathlib import Path

from fonttag import Library
from fonttag.catalog.catalog import Catalog
from fonttag.catalog.lookup import find_rows
from fonttag.search.likeness import Example

_HAS_TAG = 50


@dataclass(frozen=True)
class Family:
    row: int
    """Its regular face in the catalog."""
    group: str
    tags: frozenset[str]


def parse_options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument(
        "--model",
        type=Path,
        required=True,
        help="held-out.pt: the shipped one has seen every split",
    )
    return parser.parse_args()


def benchmark_tags(corpus: Path) -> list[str]:
    return [row["tag"] for row in _rows(corpus / "tag-names.csv") if row["benchmark"] == "yes"]


def families(corpus: Path, split: str, library: Library) -> tuple[Catalog, list[Family]]:
    """Scans the regular files of the split into the library."""
    listed = [row for row in _rows(corpus / "families.csv") if row["split"] == split]
    files = [corpus / "fonts" / row["folder"] / row["regular"] for row in listed]
    library.scan(*files)
    catalog = library.catalog()
    with (corpus / "google-tags.csv").open(encoding="utf-8") as file:
        given = {(r[0], r[2]) for r in csv.reader(file) if not r[1] and float(r[3]) >= _HAS_TAG}
    sources = {row["tag"]: row["google_tags"].split(";") for row in _rows(corpus / "tag-names.csv")}
    return catalog, [
        Family(
            Example.among(catalog, find_rows(catalog, path)).row,
            row["group"],
            frozenset(t for t in sources if any((row["family"], s) in given for s in sources[t])),
        )
        for row, path in zip(listed, files, strict=True)
    ]


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))
