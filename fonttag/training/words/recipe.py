"""From the word lists, a dictionary and descriptions to the table of `search/parsing/free_text`."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from fonttag.catalog.catalog import PICTURE_TAGS, Catalog
from fonttag.catalog.lookup import find_rows, regular_row
from fonttag.errors import UsageError
from fonttag.library.api import Library
from fonttag.output.guard import check_output
from fonttag.paths import replacing
from fonttag.search.parsing.free_text import LONGEST_WORD, RECORD, forms, telling_words
from fonttag.search.parsing.spelling import split
from fonttag.search.parsing.words import Words
from fonttag.training.corpus.corpus import Corpus, Family
from fonttag.training.evaluation.metrics import Numbers
from fonttag.training.run import Report, Run
from fonttag.training.words.descriptions import fit_drift, read_descriptions, without_names
from fonttag.training.words.dictionary import read_dictionary
from fonttag.training.words.encoder import encode, unit
from fonttag.training.words.neighbours import listed_looks, nearest, opposites

ENCODER = "sentence-transformers/all-mpnet-base-v2"
_FEWEST_DESCRIPTIONS = 4
_CREDITS = (
    f"Sentence encoder: {ENCODER}",
    "Words: SCOWL, by Kevin Atkinson and others (see english-licence.txt)",
    "Descriptions: the fonts' designers and Google Fonts (no licence stated)",
)


def train_words(
    corpus: Corpus,
    output: Path,
    descriptions: Path,
    dictionary: Path | None = None,
    work: Path | None = None,
    report: Report = lambda _stage, _done, _total: None,
) -> None:
    """Write a table to `output`. The encoded words stay in `work` if it is named."""
    output = check_output(output, [descriptions, dictionary], [".bin"])
    texts, words = read_descriptions(descriptions), read_dictionary(dictionary)
    described = [family for family in corpus.training if family.name in texts]
    if len(described) < _FEWEST_DESCRIPTIONS:
        raise UsageError(
            f"{descriptions} describes fewer than {_FEWEST_DESCRIPTIONS} of the families"
        )
    with TemporaryDirectory() as home:
        run = Run(work or Path(home), report=report)
        run.folder.mkdir(parents=True, exist_ok=True)
        library = Library(home, progress=partial(report, "tagging"))
        library.scan([family.regular for family in described])
        TableMaker(run, words, library.catalog()).write(output, described, texts)


class TableMaker:
    """The catalog gives the tags, and the looks of the described families."""

    def __init__(self, run: Run, dictionary: Sequence[str], catalog: Catalog) -> None:
        self._catalog, self._lists = catalog, Words()
        self._tags = [
            name for name, tag in catalog.tags.items() if tag.reliable and name not in PICTURE_TAGS
        ]
        self.listed = self._lists.tokens() | set(split(" ".join(catalog.tags)))
        looks = listed_looks(self._lists, catalog.tags.values())
        fitting = {word for word in self.listed if word.isascii() and len(word) <= LONGEST_WORD}
        more = sorted(fitting - set(dictionary))
        self._words, self._phrases = [*dictionary, *more], list(looks)
        own, others, phrases = (
            encode(run, ENCODER, texts) for texts in (dictionary, more, self._phrases)
        )
        centre = phrases.mean(0)  # all single words share much that means nothing
        self._vectors = unit(np.concatenate([own, others]) - centre)
        phrases = unit(phrases - centre)
        self._nearest, closeness = nearest(self._vectors, phrases, list(looks.values()))
        reverse = opposites(self._words, self._vectors, phrases[self._nearest])
        self._percents = np.rint(closeness.clip(0, 1) * np.where(reverse, -100, 100))

    def write(self, path: Path, families: Sequence[Family], texts: Mapping[str, str]) -> None:
        """A table that has learned from the descriptions of these families alone."""
        families = [family for family in families if self._catalog.under(family.regular).any()]
        rows = [regular_row(self._catalog, find_rows(self._catalog, f.regular)) for f in families]
        uses = self._uses([without_names(texts[f.name], f.name, self.listed) for f in families])
        used = uses.any(0)
        chances = np.transpose([self._catalog.scores(tag)[rows] for tag in self._tags])
        places, axes = fit_drift(self._vectors, uses[:, used], self._vectors[used], chances)
        step = abs(places).max(0).clip(1e-9) / np.iinfo(np.int8).max
        records = np.zeros(len(self._words), RECORD)
        records["word"], records["drift"] = self._words, np.rint(places / step)
        records["phrase"], records["closeness"] = self._nearest, self._percents
        header = {
            "credits": _CREDITS,
            "phrases": self._phrases,
            "axes": dict(zip(self._tags, (axes * step).round(6).tolist(), strict=True)),
        }
        with replacing(path) as file:
            file.write(json.dumps(header).encode() + b"\n")
            file.write(np.sort(records, order="word").tobytes())

    def _uses(self, texts: Sequence[str]) -> Numbers:
        """The weight of each word in each text, as a search would find it."""
        numbers = {word: number for number, word in enumerate(self._words)}
        uses = np.zeros((len(texts), len(numbers)))
        for row, text in zip(uses, texts, strict=True):
            for word, weight in telling_words(split(text), self._lists).items():
                row[[numbers[form] for form in forms(word) if form in numbers][:1]] += weight
        return uses
