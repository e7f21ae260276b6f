"""From a corpus to a tag model: tune large teachers, distil a small student, fit its head."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from fonttag import __version__, torchscript
from fonttag.card import Card, Layout, shipped_model
from fonttag.specimens.specimen import draw_strips
from fonttag.training.backbones import CONVNEXT, Architecture, Backbone, Student
from fonttag.training.corpus.corpus import Corpus
from fonttag.training.examples.drawing import Examples, draw_examples
from fonttag.training.examples.targets import Targets, add_effects, make_targets
from fonttag.training.run import Run
from fonttag.training.tags.encoder import Encoder, Schedule, encode, train_encoder
from fonttag.training.tags.head import fit_head, head_inputs, principal_axes
from fonttag.training.tags.tagger import assemble, predict_unseen

FOLDS = 4
LINES = Layout(
    width=224,
    texts=(
        *("Hamburgers", "agefistsed", "RQSGMAKE", "yowkijn25z", "Bolderchap", "EFLOWNJT"),
        *("Quiverxpt", "Typography", "DUCKVYPX", "3478quartz", "Adventures", "minilofbuy"),
    ),
)
"""What training sees. Scans see the start of the first four."""
LAYOUT = Layout(texts=LINES.texts[:4])
_IMITATED_AXES = 256


@dataclass(frozen=True)
class TagRecipe:
    teachers: Sequence[tuple[Architecture, Schedule]] = ()
    student: Schedule | None = None
    """Without a schedule the shipped encoder is kept as it is, and only a head is fitted."""
    styles: int = 8
    effects: int = 60
    """The faces made for each effect."""

    def lasting(self, steps: int) -> "TagRecipe":
        teachers = [
            (network, replace(schedule, steps=steps)) for network, schedule in self.teachers
        ]
        return replace(
            self, teachers=teachers, student=self.student and replace(self.student, steps=steps)
        )


BEST = TagRecipe(
    teachers=[(CONVNEXT, Schedule(450, 3e-4))],
    student=Schedule(3000, 4e-3, identity=0.02),
)
HEAD = TagRecipe(styles=3, effects=0)


def build(run: Run, corpus: Corpus, recipe: TagRecipe, output: Path) -> None:
    """Each fold gets encoders of its own, so that calibration rests on fonts that none has seen."""
    examples, targets, folds = prepare(run, corpus, recipe)
    strips = examples.lines[:, : len(LAYOUT.texts)]
    if recipe.student:
        masks = [folds != fold for fold in range(FOLDS + 1)]
        encoders = [
            distil(run, f"fold-{n}", examples, targets, rows, recipe)
            for n, rows in enumerate(masks)
        ]
    else:
        encoders = [run.place(shipped_encoder())]
    inputs = [
        head_inputs(encode(run, "encoding", each, strips), examples.measures) for each in encoders
    ]
    run.reseed("head")
    unseen = predict_unseen((inputs * FOLDS)[:FOLDS], targets, folds)
    tagger, tags = assemble(encoders[-1], inputs[-1], targets, unseen, examples.role, folds, corpus)
    torchscript.save(tagger, Card("tags", __version__, LAYOUT, tags, corpus.credits), output)


def prepare(run: Run, corpus: Corpus, recipe: TagRecipe) -> tuple[Examples, Targets, Tensor]:
    """The drawn faces, their targets and their folds."""
    families = corpus.training
    examples = draw_examples(run, families, partial(draw_strips, layout=LINES), recipe.styles)
    targets = make_targets(examples, families, corpus.learned)
    if recipe.effects:
        run.reseed("effects")
        examples, targets = add_effects(examples, targets, corpus, recipe.effects)
    folds = examples.family.new_tensor([family.fold(FOLDS) for family in families])
    return examples, targets, folds[examples.family]


def distil(
    run: Run, name: str, examples: Examples, targets: Targets, rows: Tensor, recipe: TagRecipe
) -> Encoder:
    """A student that has learned, on these rows, the teachers' features and their mean scores."""

    def tune(stage: str, backbone: Backbone, schedule: Schedule, *lesson: Any) -> Encoder:
        encoder = Encoder(backbone)
        train_encoder(run, f"{name}-{stage}", encoder, seen, schedule, *lesson)
        return encoder

    def teach() -> tuple[Tensor, Tensor]:
        scores, features = [], []
        for number, (architecture, schedule) in enumerate(recipe.teachers):
            teacher = tune(f"teacher-{number}", architecture.build(), schedule, known)
            found = encode(run, "encoding", teacher, seen.lines)
            inputs = head_inputs(found, seen.measures)
            scores.append(fit_head(inputs, known)(inputs)[0])
            features.append((found - found.mean(0)) / (found.std(0) + 1e-3) / found.shape[1] ** 0.5)
        together = torch.cat(features, 1)
        axes = together @ principal_axes(together, _IMITATED_AXES, whitening=0.5)
        return torch.stack(scores).mean(0).clamp(0, 1), axes / axes.std()

    assert recipe.student
    seen, known = examples[rows], targets[rows]
    scores, features = run.once(f"{name}-teaching", teach)
    run.reseed(name)
    taught = Targets(scores, torch.ones_like(scores), known.traits)
    return tune("student", Student(), recipe.student, taught, features)


def shipped_encoder() -> Encoder:
    weights = torchscript.read_weights(shipped_model("tags"))
    encoder = Encoder(Student())
    encoder.load_state_dict({name: weights[f"encoder.{name}"] for name in encoder.state_dict()})
    return encoder
