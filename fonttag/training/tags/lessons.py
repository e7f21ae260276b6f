"""The faces that a head is fitted to: their features, and what is known of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor

from fonttag.card import Layout
from fonttag.specimens.specimen import draw_strips
from fonttag.training.corpus.corpus import Corpus, Family, score_table
from fonttag.training.examples.drawing import Role, draw_examples
from fonttag.training.examples.targets import add_effects, make_targets
from fonttag.training.run import Run
from fonttag.training.tags.encoder import LAYOUT, Encoder, encode

FOLDS = 4


@dataclass(frozen=True)
class Lessons:
    """One row a face."""

    features: Tensor
    scores: Tensor
    trust: Tensor
    traits: Tensor
    """NaN for a font of signs."""
    truth: Tensor
    """What predictions are judged by: a regular face's own scores, and NaN elsewhere."""
    roles: Tensor
    families: Tensor
    folds: Tensor
    held_out: Tensor
    """Shaped (faces, FOLDS)."""

    def __getitem__(self, rows: Tensor) -> "Lessons":
        return Lessons(*(column[rows] for column in vars(self).values()))


def prepare(
    run: Run,
    encoder: Encoder,
    families: Sequence[Family],
    corpus: Corpus,
    styles: int,
    effects: int,
) -> Lessons:
    """With up to `styles` more faces of a family, and `effects` made faces for each effect."""

    def compute() -> dict[str, Tensor]:
        # Traits are measured on more and larger letters than the model sees.
        large, examples = (
            draw_examples(run, families, partial(draw_strips, layout=layout), styles)
            for layout in (Layout(), LAYOUT)
        )
        targets = make_targets(large, families, corpus.learned)
        if "symbols" in corpus.names:
            targets.traits[targets.scores[:, corpus.names.index("symbols")] == 1] = torch.nan
        if effects:
            examples, targets = add_effects(examples, targets, corpus, effects)
        truth = targets.scores.new_tensor(score_table(families, corpus.names))[examples.family]
        truth[examples.role != Role.REGULAR] = torch.nan
        folds = examples.family.new_tensor([family.fold(FOLDS) for family in families])
        held_out = [[f.is_held_out(fold, FOLDS) for fold in range(FOLDS)] for f in families]
        return {
            "features": encode(run, encoder, examples.lines, examples.measures),
            **vars(targets),
            "truth": truth,
            "roles": examples.role,
            "families": examples.family,
            "folds": folds[examples.family],
            "held_out": folds.new_tensor(held_out).bool()[examples.family],
        }

    return Lessons(**run.once("lessons", compute))
