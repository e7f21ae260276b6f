"""From a corpus to a model file for `identify`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from torch import Tensor

from fonttag import __version__, torchscript
from fonttag.card import Card, Layout
from fonttag.errors import UsageError
from fonttag.specimens.specimen import draw_strips
from fonttag.training.backbones import RESNET18, Architecture
from fonttag.training.corpus.corpus import Corpus, Family
from fonttag.training.examples.drawing import draw_examples
from fonttag.training.examples.targets import Targets, make_targets
from fonttag.training.identify.degrade import ALL_SIX
from fonttag.training.identify.networks import RecogniserNetwork
from fonttag.training.identify.stages import IdentifyRecipe, real_patches, train_recogniser
from fonttag.training.identify.texts import paint_lines
from fonttag.training.run import Run

PHOTO_CREDIT = "Real patches: the IIIT 5K-word set (Mishra, Alahari and Jawahar, 2012)"
_VISIBLE_KINDS = ("class", "genre", "weight", "effect")
_VISIBLE_SHAPES = ("italic", "condensed", "wide", "high-contrast", "connected", "square", "soft")
_CLOSE = 0.62
# One group in twelve is not learned from: the search for lines and _CLOSE are tuned on those.
_KEPT_FOR_TUNING = 12

BEST = IdentifyRecipe(steps=6000, batch=1024)
PAPER = IdentifyRecipe(
    steps=1500,
    batch=512,
    architecture=Architecture(RESNET18.depths),
    augmentations=ALL_SIX,
    autoencoder_steps=400,
)


def build(
    run: Run, corpus: Corpus, recipe: IdentifyRecipe, photos: Path | None, output: Path
) -> None:
    if recipe.autoencoder_steps and not photos:
        raise UsageError("the auto-encoder needs real pictures of words: give --photos")
    real = real_patches(photos) if photos and recipe.autoencoder_steps else None
    lines, targets = draw_lessons(run, learning_families(corpus), corpus, recipe)
    model = train_recogniser(run, lines, targets, real, recipe)
    credits = (*corpus.credits, *([PHOTO_CREDIT] if real is not None else []))
    save(model, replace(corpus, credits=credits), output)


def learning_families(corpus: Corpus) -> list[Family]:
    return [family for family in corpus.training if family.fold(_KEPT_FOR_TUNING)]


def tuning_families(corpus: Corpus) -> list[Family]:
    return [family for family in corpus.training if not family.fold(_KEPT_FOR_TUNING)]


def draw_lessons(
    run: Run, families: Sequence[Family], corpus: Corpus, recipe: IdentifyRecipe
) -> tuple[Tensor, Targets]:
    """Each face's lines and tags."""
    specimens = draw_examples(run, families, partial(draw_strips, layout=Layout()), recipe.styles)
    targets = make_targets(specimens, families, corpus.learned)
    lines = draw_examples(run, families, partial(paint_lines, count=recipe.lines), recipe.styles)
    return lines.lines, replace(targets, trust=targets.trust.sqrt()).with_measured(corpus.measured)


def save(model: RecogniserNetwork, corpus: Corpus, output: Path) -> None:
    """Only the tags that a few letters can show count as reliable."""
    tags = tuple(
        replace(tag, reliable=tag.kind in _VISIBLE_KINDS or tag.name in _VISIBLE_SHAPES)
        for tag in corpus.learned + corpus.measured
    )
    card = Card("identify", __version__, Layout(), tags, corpus.credits, close=_CLOSE)
    torchscript.save(model, card, output)
