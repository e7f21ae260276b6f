"""From a corpus's fonts to a model file that reads."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import ctc_loss

from fonttag import __version__, torchscript
from fonttag.card import Card, Layout
from fonttag.errors import FontError
from fonttag.fonts.typeface import Typeface
from fonttag.identify.reading import CHARACTERS
from fonttag.specimens.alphabet import SIGNS, Alphabet, choose_alphabet
from fonttag.training.corpus.corpus import POSITIVE, Corpus, Family
from fonttag.training.examples.drawing import faces_of
from fonttag.training.identify.degrade import EVERYTHING, degraded_lines
from fonttag.training.identify.recipe import learning_families
from fonttag.training.reader.lessons import lesson
from fonttag.training.reader.network import ReaderNetwork
from fonttag.training.run import Run
from fonttag.training.words.dictionary import read_dictionary

_KINDS = set(EVERYTHING) - {"polarity"}
_STYLES = 5
_NO_LETTERS = ("symbols", "barcode", "redaction")


@dataclass(frozen=True)
class ReaderRecipe:
    steps: int = 20_000
    batch: int = 48

    def lasting(self, steps: int) -> "ReaderRecipe":
        return replace(self, steps=steps)


def build(run: Run, corpus: Corpus, recipe: ReaderRecipe, output: Path) -> None:
    words, faces = read_dictionary(None), list(_faces(learning_families(corpus)))
    run.reseed("reader")
    model = run.place(ReaderNetwork())

    def loss() -> Tensor:
        chance = random.Random(torch.initial_seed())
        chosen = chance.choices(faces, k=recipe.batch)
        lines, texts = zip(*(lesson(*each, words, chance) for each in chosen), strict=True)
        pictures = degraded_lines(torch.from_numpy(np.stack(lines)).to(run.device), _KINDS)
        with run.autocast():
            [odds] = model(pictures)
        said = torch.tensor([CHARACTERS.index(c) for c in "".join(texts)], dtype=torch.long)
        columns, lengths = torch.tensor([(odds.shape[1], len(text)) for text in texts]).T
        return ctc_loss(odds.transpose(0, 1), said, columns, lengths, reduction="sum") / len(texts)

    run.optimise("reader", model, [(model.parameters(), 3e-3)], loss, recipe.steps)
    torchscript.save(model, Card("read", __version__, Layout(), (), corpus.credits), output)


def _faces(families: Sequence[Family]) -> Iterator[tuple[Typeface, Alphabet]]:
    for family in families:
        if all(family.scores.get(tag, 0) < POSITIVE for tag in _NO_LETTERS):
            for _, face in faces_of(family, _STYLES):
                with suppress(FontError):
                    if (alphabet := choose_alphabet(face)).script != SIGNS:
                        yield face, alphabet
