"""Score `identify` on labelled pictures, against a library of every family of a corpus."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from fonttag.card import read_card
from fonttag.errors import UsageError
from fonttag.faces.face import Face
from fonttag.identify.opening import PictureError
from fonttag.labels.tables import read_rows
from fonttag.library.api import Library
from fonttag.scanning.report import Progress
from fonttag.training.corpus.corpus import POSITIVE, Corpus, Family

CLASSES = {"sans": ("sans",), "serif": ("serif", "slab"), "script": ("script",)}


def evaluate_pictures(
    corpus: Corpus, listing: Path, model: Path | None, progress: Progress | None
) -> dict[str, float]:
    """The model is a picture model, or the tag model of the library."""
    read_listing(listing)  # a bad file is refused before the long scan
    recogniser = model if model and read_card(model).job == "identify" else None
    with TemporaryDirectory() as home:
        library = Library(home, None if recogniser else model, progress)
        library.scan(path for family in corpus.families for path in family.files)
        return score_pictures(
            lambda picture, text: library.identify(picture, text=text, model=recogniser).matches,
            corpus,
            listing,
        )


def score_pictures(
    identify: Callable[[Path, str | None], Sequence[Face]], corpus: Corpus, listing: Path
) -> dict[str, float]:
    """A picture in which no text is found counts as wrong."""
    family_of = {path.resolve(): family for family in corpus.families for path in family.files}
    rows, hits = read_listing(listing), defaultdict(list)
    for picture, row in rows:
        try:
            matches = identify(picture, row.get("text"))
        except PictureError:
            matches = ()
        found = [family_of[match.path] for match in matches]
        if row.get("family"):
            names = [family.name for family in found]
            hits["top_1"].append(row["family"] in names[:1])
            hits["top_5"].append(row["family"] in names)
        if row.get("class"):
            hits["right_class"].append(bool(found) and _is_of_class(found[0], row["class"]))
    return {"pictures": len(rows), **{name: float(np.mean(each)) for name, each in hits.items()}}


def read_listing(listing: Path) -> list[tuple[Path, dict[str, str]]]:
    """Each `file` lies beside the listing, or in the folder that is named like it."""
    rows = []
    for line, row in read_rows(listing, ["file"]):
        places = (listing.parent / row["file"], listing.with_suffix("") / row["file"])
        if not (picture := next(filter(Path.is_file, places), None)):
            raise UsageError(f"{listing}, line {line}: there is no picture {row['file']}")
        if not (row.get("family") or row.get("class") in CLASSES):
            raise UsageError(
                f"{listing}, line {line}: give a family, or a class: {', '.join(CLASSES)}"
            )
        rows.append((picture, row))
    return rows


def _is_of_class(family: Family, name: str) -> bool:
    return any(family.scores.get(tag, 0) >= POSITIVE for tag in CLASSES[name])
