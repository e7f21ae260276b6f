"""From a corpus to a tag model: a frozen network's features, and a head fitted to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch

from fonttag import __version__, card, torchscript
from fonttag.training.backbones import CONVNEXT, ConvNeXt
from fonttag.training.corpus import debian
from fonttag.training.corpus.corpus import Corpus, Family
from fonttag.training.evaluation.check import check_figures
from fonttag.training.evaluation.figures import probability_figures
from fonttag.training.evaluation.tags import evaluate_tags
from fonttag.training.examples.drawing import Role
from fonttag.training.run import Run
from fonttag.training.tags.encoder import LAYOUT, Encoder
from fonttag.training.tags.lessons import FOLDS, Lessons, prepare
from fonttag.training.tags.tagger import assemble, calibrate, predict_unseen

Figures = dict[str, dict[str, float]]
"""For each set of families that a model was scored on."""
HELD_OUT = "held-out.pt"
"""In a run's folder: the model that has not learned from the test split."""
OUT_OF_FOLD = "out-of-fold.npz"
"""And each of its families' probabilities from a head that has not learned from its fold."""


@dataclass(frozen=True)
class TagRecipe:
    styles: int
    effects: int = 0
    """The faces made for each effect."""
    rebuilds: bool = False
    """Start from the published weights, take the figures, then learn from the test split too."""


BEST = TagRecipe(styles=4, effects=45, rebuilds=True)
HEAD = TagRecipe(styles=3)


def build(
    run: Run, corpus: Corpus, recipe: TagRecipe, extra: Sequence[Path], output: Path
) -> Figures:
    more, check = debian.debian_families(extra, corpus)
    corpus = replace(corpus, credits=(*corpus.credits, *([debian.CREDIT] if more else [])))
    families = [f for f in (*corpus.families, *more) if recipe.rebuilds or not f.test]
    run.claim((recipe, corpus, more))
    encoder = Encoder(CONVNEXT.build()) if recipe.rebuilds else shipped_encoder()
    lessons = prepare(run, encoder, families, corpus, recipe.styles, recipe.effects)

    def fit(name: str, lessons: Lessons, path: Path) -> torch.Tensor:
        unseen = predict_unseen(run, name, encoder, lessons)
        run.reseed(name)
        network, tags = assemble(encoder, lessons, unseen, corpus)
        learned = tuple(sorted({families[number].name for number in lessons.families.tolist()}))
        about = card.Card("tags", __version__, LAYOUT, tags, corpus.credits)
        torchscript.save(network, replace(about, architecture=card.CONVNEXT, learned=learned), path)
        if path != output:  # for benchmarks that need honest tags of the train split
            regular = lessons.roles == Role.REGULAR
            np.savez(
                run.folder / OUT_OF_FOLD,
                families=[families[number].name for number in lessons.families[regular]],
                tags=[tag.name for tag in tags],
                probabilities=network.probabilities(unseen.scores, unseen.traits)[regular].cpu(),
            )
        return unseen.scores

    figures = {}
    if recipe.rebuilds and corpus.testing:
        in_test = lessons.families.new_tensor([family.test for family in families]).bool()
        training, model = lessons[~in_test[lessons.families]], run.folder / HELD_OUT
        figures["folds"] = fold_figures(corpus, training, fit("train-split", training, model))
        figures["test"] = evaluate_tags(corpus, model, None)
    fit("whole", lessons, output)
    if check and recipe.rebuilds:
        figures["check"] = check_figures(corpus, check, output)
    return figures


def fold_figures(corpus: Corpus, lessons: Lessons, scores: torch.Tensor) -> dict[str, float]:
    """The mean over the folds, for the corpus's own families. No fold calibrates itself."""
    scored = (lessons.roles == Role.REGULAR) & (lessons.families < len(corpus.families))
    each = []
    for fold in range(FOLDS):
        held = lessons.folds == fold
        calibration = calibrate(corpus, lessons[~held], scores[~held])
        families: list[Family] = [corpus.families[n] for n in lessons.families[held & scored]]
        chances = calibration(scores[held & scored]).cpu().numpy()
        each.append(probability_figures(chances, families, corpus))
    return {name: float(np.mean([f[name] for f in each if name in f])) for name in each[0]}


def shipped_encoder() -> Encoder:
    weights = torchscript.read_weights(card.shipped_model("tags"))
    encoder = Encoder(ConvNeXt())
    encoder.load_state_dict({name: weights[f"encoder.{name}"] for name in encoder.state_dict()})
    return encoder
