"""Run the chosen stages in order, and write the model that they leave."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from fonttag import __version__, torchscript
from fonttag.card import Card, Layout
from fonttag.specimens.specimen import draw_strips
from fonttag.training.corpus.corpus import POSITIVE, Corpus, Family
from fonttag.training.examples.drawing import Examples, Role, draw_examples
from fonttag.training.examples.targets import Targets, make_targets
from fonttag.training.paper.networks import Generator, GlyphTagger, Retrieval
from fonttag.training.paper.presets import Preset
from fonttag.training.paper.stages import Trainer, learn_ranking
from fonttag.training.run import Run


@dataclass(frozen=True)
class PaperResult:
    tagger: GlyphTagger
    generator: Generator | None = None
    retrieval: Retrieval | None = None


def build(run: Run, corpus: Corpus, preset: Preset, stages: Collection[str], output: Path) -> None:
    examples, targets = draw_glyphs(run, corpus.training, corpus, preset)
    *_, (_, last) = run_stages(make_trainer(run, preset, examples, targets), stages)
    weights = last.retrieval.weights() if last.retrieval else None
    tags = tuple(replace(tag, within="") for tag in corpus.learned + corpus.measured)
    card = Card("tags", __version__, preset.layout, tags, corpus.credits, weights)
    learned = tuple(sorted(family.name for family in corpus.training))
    torchscript.save(last.tagger, replace(card, architecture="resnet", learned=learned), output)


def draw_glyphs(
    run: Run, families: Sequence[Family], corpus: Corpus, preset: Preset
) -> tuple[Examples, Targets]:
    """The 52 letters of each family's regular face, and its tags."""
    strips = draw_examples(run, families, partial(draw_strips, layout=Layout()), styles=0)
    targets = make_targets(strips, families, corpus.learned).with_measured(corpus.measured)
    glyphs = draw_examples(run, families, partial(draw_strips, layout=preset.layout), styles=0)
    regular = glyphs.role == Role.REGULAR
    return glyphs[regular], targets[regular]


def make_trainer(run: Run, preset: Preset, examples: Examples, targets: Targets) -> Trainer:
    return Trainer(run, preset, examples.lines, targets.scores >= POSITIVE, targets.trust > 0)


def run_stages(trainer: Trainer, stages: Collection[str]) -> Iterator[tuple[str, PaperResult]]:
    """The model after each stage. A later stage changes it in place."""
    run = trainer.run
    run.reseed("paper")
    tags = trainer.classifier(trainer.truth.shape[1])
    outcome = PaperResult(GlyphTagger(tags))
    if "tags" in stages:
        trainer.recognise_tags(tags)
        yield "tags", outcome
    if "gan" in stages:
        run.reseed("gan")
        yield "gan", (outcome := replace(outcome, generator=trainer.learn_generatively(tags)))
    if "attention" in stages:
        run.reseed("attention")
        tagger = GlyphTagger(tags, trainer.select_features(tags))
        yield "attention", (outcome := replace(outcome, tagger=tagger))
    if "retrieval" in stages:
        probabilities = predict(run, outcome.tagger, trainer.glyphs)
        retrieval = learn_ranking(run, probabilities, trainer.truth, trainer.preset.steps)
        yield "retrieval", replace(outcome, retrieval=retrieval)


@torch.no_grad()
def predict(run: Run, tagger: GlyphTagger, glyphs: Tensor) -> Tensor:
    with run.autocast():
        return torch.cat([tagger.eval()(part, part)[0] for part in glyphs.split(64)])
