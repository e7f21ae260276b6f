"""The tag model that scans run, assembled from an encoder and labelled fonts."""

from dataclasses import replace
from functools import partial

import torch
from torch import Tensor, nn

from fonttag.faces.tag import Tag
from fonttag.training.corpus.corpus import POSITIVE, Corpus
from fonttag.training.corpus.ramps import TraitTags
from fonttag.training.examples.drawing import Role
from fonttag.training.examples.targets import Targets
from fonttag.training.run import Run
from fonttag.training.tags.calibration import Calibration, assess, fit_calibration
from fonttag.training.tags.encoder import Encoder
from fonttag.training.tags.head import Head, fit_head
from fonttag.training.tags.lessons import FOLDS, Lessons
from fonttag.training.tags.relations import OF_LATIN_LETTERS


class TagNetwork(nn.Module):
    """Strips and measures in; probabilities and an embedding of unit length out.

    The learned tags come first, then the measured ones.
    """

    def __init__(
        self, encoder: Encoder, head: Head, calibration: Calibration, corpus: Corpus
    ) -> None:
        super().__init__()
        self.encoder, self.head, self.calibration = encoder, head, calibration
        self.trait_tags = TraitTags(corpus.measured)
        tags = corpus.learned + corpus.measured
        self.needs_latin = nn.Buffer(torch.tensor([tag.name in OF_LATIN_LETTERS for tag in tags]))

    def forward(self, strips: Tensor, measures: Tensor) -> tuple[Tensor, Tensor]:
        scores, traits, embeddings = self.head(self.encoder(strips, measures))
        lacks_latin = measures[:, :1] == 0
        chances = self.probabilities(scores, traits).masked_fill(self.needs_latin & lacks_latin, 0)
        return chances, embeddings

    def probabilities(self, scores: Tensor, traits: Tensor) -> Tensor:
        return torch.cat([self.calibration(scores), self.trait_tags(traits)], 1)


def predict_unseen(run: Run, name: str, encoder: Encoder, lessons: Lessons) -> Targets:
    """Each face's scores and traits from a head that was fitted without its fold."""

    def predict(fold: int) -> tuple[Tensor, ...]:
        head = _fit(encoder, lessons[~lessons.held_out[:, fold]])
        return head.forward(lessons.features[lessons.folds == fold])[:2]

    scores, traits = torch.zeros_like(lessons.scores), torch.zeros_like(lessons.traits)
    for fold in range(FOLDS):
        if (own := lessons.folds == fold).any() and (~own).sum() > 1:
            scores[own], traits[own] = run.once(f"{name}-fold-{fold}", partial(predict, fold))
        run.report(f"{name} folds", fold + 1, FOLDS)
    return Targets(scores, lessons.trust, traits)


def calibrate(corpus: Corpus, lessons: Lessons, scores: Tensor) -> Calibration:
    return fit_calibration(
        corpus.learned, scores, lessons.truth >= POSITIVE, ~lessons.truth.isnan()
    )


def assemble(
    encoder: Encoder, lessons: Lessons, unseen: Targets, corpus: Corpus
) -> tuple[TagNetwork, tuple[Tag, ...]]:
    """The model fitted to every face, and its tags as the `unseen` predictions measure them."""
    calibration = calibrate(corpus, lessons, unseen.scores)
    network = TagNetwork(encoder, _fit(encoder, lessons), calibration, corpus)
    network.to(lessons.features.device)

    measured = network.trait_tags(lessons.traits)
    measured[lessons.roles > Role.STYLE] = torch.nan
    truth, folds = torch.cat([lessons.truth, measured], 1).cpu(), lessons.folds.cpu().numpy()
    columns = zip(
        corpus.learned + corpus.measured,
        network.probabilities(unseen.scores, unseen.traits).T.cpu().numpy(),
        (truth >= POSITIVE).T.numpy(),
        (~truth.isnan()).T.numpy(),
        strict=True,
    )
    tags = [assess(tag, odds[rows], true[rows], folds[rows]) for tag, odds, true, rows in columns]
    learned = len(corpus.learned)
    return network, (*tags[:learned], *(replace(tag, threshold=0.5) for tag in tags[learned:]))


def _fit(encoder: Encoder, lessons: Lessons) -> Head:
    targets = Targets(lessons.scores, lessons.trust, lessons.traits)
    shares = encoder.shares().to(lessons.features.device)
    return fit_head(lessons.features, shares, targets)
