"""What each drawn face should be tagged, and how much that is to be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan

import numpy as np
import torch
from torch import Tensor

from fonttag.faces.tag import Tag
from fonttag.training.corpus.corpus import Corpus, Family, score_table
from fonttag.training.corpus.ramps import TraitTags
from fonttag.training.examples.drawing import Examples, Role
from fonttag.training.examples.effects import EFFECTS
from fonttag.training.examples.traits import measure_traits

# A family's scores describe its regular face. Its other faces share some kinds more than others.
_TRUST_IN_STYLES = {"class": 0.3, "genre": 0.2, "effect": 0.2, "theme": 0.1}
_TRUST_OTHERWISE = 0.03
_TRUST_IN_OTHER_SCRIPTS = 0.5
_TRUST_IN_EFFECTS = 0.3
_HINT = 0.7
_CHANGED_BY_ITALICS = ("one-story-a", "two-story-a", "one-story-g", "two-story-g")
_EFFECT_WEIGHTS = (5, 9.5)


@dataclass(frozen=True)
class Targets:
    scores: Tensor
    """Shaped (faces, tags), from 0 to 1."""
    trust: Tensor
    """The weight of each score in a loss; 0 where it is unknown."""
    traits: Tensor

    def __getitem__(self, rows: Tensor) -> "Targets":
        return Targets(self.scores[rows], self.trust[rows], self.traits[rows])

    def with_measured(self, tags: Sequence[Tag]) -> "Targets":
        """With a column of scores for each of these measured tags too."""
        measured = TraitTags(tags).to(self.traits.device)(self.traits)
        trust = torch.cat([self.trust, torch.ones_like(measured)], 1)
        return Targets(torch.cat([self.scores, measured], 1), trust, self.traits)


def make_targets(examples: Examples, families: Sequence[Family], tags: Sequence[Tag]) -> Targets:
    table = score_table(families, [tag.name for tag in tags])
    hinted = [[_HINT * (tag.name in family.hints) or nan for tag in tags] for family in families]
    scores = examples.measures.new_tensor(np.fmax(table, hinted))[examples.family]
    by_role = scores.new_ones(len(Role), len(tags))
    by_role[Role.OTHER_SCRIPT] = _TRUST_IN_OTHER_SCRIPTS
    for column, tag in enumerate(tags):
        by_role[Role.STYLE, column] = _TRUST_IN_STYLES.get(tag.kind, _TRUST_OTHERWISE)
    trust = by_role[examples.role] * ~scores.isnan()
    trust *= scores.new_tensor([family.trust for family in families])[examples.family, None]
    for column, tag in enumerate(tags):
        if tag.name in _CHANGED_BY_ITALICS:
            trust[(examples.role == Role.STYLE) & (examples.declared[:, 1] > 0), column] = 0
    return Targets(scores.nan_to_num(), trust, measure_traits(examples))


def add_effects(
    examples: Examples, targets: Targets, corpus: Corpus, each: int
) -> tuple[Examples, Targets]:
    """Add `each` plain faces under each effect. Of their tags only the effects are known."""
    names = corpus.names
    effects = [names.index(t.name) for t in corpus.learned if t.kind == "effect"]
    weight = targets.traits[:, 0]
    plain = (targets.scores[:, names.index("text")] > 0) & (examples.role <= Role.STYLE)
    choices = (plain & (weight > _EFFECT_WEIGHTS[0]) & (weight < _EFFECT_WEIGHTS[1])).nonzero()
    rows = choices[torch.randint(len(choices), (each * len(EFFECTS),)), 0]
    made, known = examples[rows], targets[rows]
    made.role.fill_(Role.EFFECT)
    known.scores.zero_()
    known.trust.zero_()[:, effects] = _TRUST_IN_EFFECTS
    for row, (name, effect) in enumerate(list(EFFECTS.items()) * each):
        made.lines[row] = effect(made.lines[row, :, None] / 255)[:, 0].clamp(0, 1) * 255
        known.scores[row, names.index(name)] = 1
        known.trust[row, names.index(name)] = _TRUST_IN_EFFECTS
    return examples + made, Targets(
        torch.cat([targets.scores, known.scores]),
        torch.cat([targets.trust, known.trust]),
        torch.cat([targets.traits, known.traits]),
    )
