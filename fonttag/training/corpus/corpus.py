"""A labelled corpus: font families, their files and what is known of their tags."""

import csv
import zlib
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fonttag.errors import UsageError
from fonttag.faces.tag import Tag
from fonttag.training.corpus.ramps import RAMPS

DATA = Path(__file__).parents[1] / "data"
POSITIVE = 0.5
"""A family has a tag from this score up."""

CREDITS = (
    "Fonts: Google Fonts, by their designers (OFL, Apache-2.0 or UFL)",
    "Tags: assessed by people for Google Fonts (no licence stated)",
    "Everyday tags: Katy DeCorah's font-library and its contributors (MIT)",
    "Letterforms: akkurat/bettergooglefonts (no licence stated)",
    "Further tags: model-labelled for fonttag",
)
_MEDIAN_BOLD_RATING = 4
_LETTERFORMS: dict[str, dict[str, tuple[str, ...]]] = {
    "contrast": {"high-contrast": ("strong",), "low-contrast": ("none",)},
    "a-shape": {
        "one-story-a": ("single story",),
        "two-story-a": ("double story", "double story extensive tail"),
    },
    "g-shape": {
        "one-story-g": ("modern (single story)",),
        "two-story-g": ("classical (double story)",),
    },
    "ij-dot-shape": {"round-dots": ("round",), "square-dots": ("square",)},
}
_EVERYDAY_SYNONYMS = {
    "1950s": "retro",
    "caps": "all-caps",
    "cartoon": "comic",
    "celtic": "uncial",
    "collegiate": "sporty",
    "curls": "curly",
    "fraktur": "blackletter",
}


@dataclass(frozen=True)
class Family:
    name: str
    regular: Path
    """The file of the face that the scores describe."""
    scores: Mapping[str, float]
    """From 0 to 1. A tag that is missing is unknown."""
    files: tuple[Path, ...] = ()
    """Every style, the regular one included."""
    group: str = ""
    """Relatives share a group, and no group is split between training and testing."""
    test: bool = False
    other_script: Path | None = None
    """A file with only its non-Latin letters."""
    index: int = 0
    looks_bold: bool = False
    """People rated its regular face as heavy as a usual Bold."""
    hints: tuple[str, ...] = ()
    """Tags that it is an example of, whatever `scores` says. They teach, and are never scored."""
    trust: float = 1
    """The weight of its labels in training."""
    kin: tuple[str, ...] = ()
    """Further groups with the same design. It is held out with each of them too."""

    def fold(self, folds: int) -> int:
        return zlib.crc32((self.group or self.name).encode()) % folds

    def is_held_out(self, fold: int, folds: int) -> bool:
        return fold in {self.fold(folds), *(zlib.crc32(g.encode()) % folds for g in self.kin)}


@dataclass(frozen=True)
class Corpus:
    families: tuple[Family, ...]
    learned: tuple[Tag, ...]
    """The tags that the families have scores for."""
    benchmark: tuple[str, ...]
    """The tags that the headline figures average over."""
    credits: tuple[str, ...] = ()

    @property
    def measured(self) -> tuple[Tag, ...]:
        """The tags that follow from measuring a face, unless the corpus has one by that name."""
        return tuple(tag for tag in vocabulary() if tag.name in RAMPS.keys() - set(self.names))

    @property
    def names(self) -> list[str]:
        return [tag.name for tag in self.learned]

    def with_tags(self, names: Container[str]) -> "Corpus":
        learned = tuple(tag for tag in self.learned if tag.name in names)
        return replace(
            self, learned=learned, benchmark=tuple(t for t in self.benchmark if t in names)
        )

    @property
    def training(self) -> tuple[Family, ...]:
        return tuple(family for family in self.families if not family.test)

    @property
    def testing(self) -> tuple[Family, ...]:
        return tuple(family for family in self.families if family.test)


def vocabulary() -> tuple[Tag, ...]:
    rows = read_table(DATA / "vocabulary.csv")
    return tuple(Tag(r["tag"], r["meaning"], r["kind"], within=r["within"]) for r in rows)


def _model_labels(name: str) -> dict[str, list[str]]:
    rows = read_table(DATA / f"model-labelled-{name}.csv")
    return {row["family"]: row["tags"].split() for row in rows}


def read_corpus(folder: Path) -> Corpus:
    """Read the Google Fonts corpus in the layout that docs/training.md describes."""
    names = read_table(folder / "tag-names.csv")
    benchmark = tuple(row["tag"] for row in names if row["benchmark"] == "yes")
    scores = _google_scores(folder, names)
    _add_model_labels(scores, folder, benchmark)
    for row in read_table(folder / "letterforms.csv"):
        for tag, values in _LETTERFORMS[row["feature"]].items():
            scores[row["family"]][tag] = float(row["value"] in values)
    scripts = {
        r["family"]: folder / "scripts" / r["file"] for r in read_table(folder / "scripts.csv")
    }
    heavy = {
        row["family"]
        for row in read_table(folder / "style-ratings.csv")
        if (row["style"], row["css_weight"]) == ("normal", "400")
        and int(row["weight_1_10"]) >= _MEDIAN_BOLD_RATING
    }
    hints = _model_labels("examples")
    families = tuple(
        Family(
            name=row["family"],
            regular=folder / "fonts" / row["folder"] / row["regular"],
            scores=scores[row["family"]],
            files=tuple(sorted((folder / "fonts" / row["folder"]).iterdir())),
            group=row["group"],
            test=row["split"] == "test",
            other_script=scripts.get(row["family"]),
            looks_bold=row["family"] in heavy,
            hints=tuple(hints.get(row["family"], ())),
        )
        for row in read_table(folder / "families.csv")
    )
    learned = tuple(tag for tag in vocabulary() if tag.name not in RAMPS)
    return Corpus(families, learned, benchmark, CREDITS)


def _google_scores(folder: Path, names: list[dict[str, str]]) -> dict[str, dict[str, float]]:
    ours = defaultdict(list)
    for row in names:
        for theirs in row["google_tags"].split(";"):
            ours[theirs].append(row["tag"])
    scores: dict[str, dict[str, float]] = defaultdict(lambda: {row["tag"]: 0.0 for row in names})
    for row in read_table(folder / "google-tags.csv", ("family", "axes", "tag", "score")):
        known = scores[row["family"]]
        for tag in ours[row["tag"]]:
            known[tag] = max(known[tag], float(row["score"]) / 100)
    return scores


def _add_model_labels(
    scores: dict[str, dict[str, float]], folder: Path, benchmark: Sequence[str]
) -> None:
    """Outside the benchmark a tag holds when any source gives it: all of them miss some."""
    given = _model_labels("corpus")
    used = sorted(set().union(*given.values()))
    labels = {family: {tag: float(tag in tags) for tag in used} for family, tags in given.items()}
    for family, examples in _model_labels("examples").items():
        scores[family] |= {tag: 1.0 for tag in examples if tag not in benchmark}
    for row in read_table(folder / "font-library-tags.csv"):
        tag = _EVERYDAY_SYNONYMS.get(row["tag"], row["tag"].replace(" ", "-"))
        if tag in labels.get(row["family"], {}):
            labels[row["family"]][tag] = 1
    for family, tags in labels.items():
        for tag in sorted(tags.keys() - set(benchmark)):
            scores[family][tag] = max(scores[family].get(tag, 0), tags[tag])


def read_table(path: Path, columns: tuple[str, ...] | None = None) -> list[dict[str, str]]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file, columns))
    except OSError as error:
        raise UsageError(
            f"cannot read {path}: {error.strerror}; for a plain folder of fonts, give --labels"
        ) from error


def score_table(families: Sequence[Family], tags: Sequence[str]) -> NDArray[np.float64]:
    """(families, tags), with NaN where a score is unknown."""
    return np.array([[family.scores.get(tag, np.nan) for tag in tags] for family in families])
