"""The tag model that scans run, assembled from an encoder and labelled fonts."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn

from fonttag.faces.tag import Tag
from fonttag.training.corpus.corpus import POSITIVE, Corpus
from fonttag.training.corpus.ramps import TraitTags
from fonttag.training.examples.drawing import Role
from fonttag.training.examples.targets import Targets
from fonttag.training.tags.calibration import Calibration, assess, fit_calibration
from fonttag.training.tags.encoder import Encoder
from fonttag.training.tags.head import Head, fit_head, head_inputs

EMBEDDING_SIZE = 128


class TagNetwork(nn.Module):
    """Strips and measures in; probabilities and an embedding of unit length out.

    The learned tags come first, then the measured ones.
    """

    def __init__(
        self, encoder: Encoder, head: Head, calibration: Calibration, measured: Sequence[Tag]
    ) -> None:
        super().__init__()
        self.encoder, self.head, self.calibration = encoder, head, calibration
        self.trait_tags, self.embedding_size = TraitTags(measured), EMBEDDING_SIZE

    def forward(self, strips: Tensor, measures: Tensor) -> tuple[Tensor, Tensor]:
        inputs = head_inputs(self.encoder(strips / 255), measures)
        scores, traits = self.head(inputs)
        embedding = nn.functional.normalize(self.head.place(inputs)[:, : self.embedding_size])
        return self.probabilities(scores, traits), embedding

    def probabilities(self, scores: Tensor, traits: Tensor) -> Tensor:
        return torch.cat([self.calibration(scores), self.trait_tags(traits)], 1)


def predict_unseen(inputs: Sequence[Tensor], targets: Targets, folds: Tensor) -> Targets:
    """Each face's scores and traits from a head fitted without its fold, on that fold's inputs."""
    scores, traits = torch.zeros_like(targets.scores), torch.zeros_like(targets.traits)
    for fold, of_fold in enumerate(inputs):
        if (held := folds == fold).any():
            scores[held], traits[held] = fit_head(of_fold[~held], targets[~held])(of_fold[held])
    return Targets(scores, targets.trust, traits)


def assemble(
    encoder: Encoder,
    inputs: Tensor,
    targets: Targets,
    unseen: Targets,
    roles: Tensor,
    folds: Tensor,
    corpus: Corpus,
) -> tuple[TagNetwork, tuple[Tag, ...]]:
    """The model fitted to every face, and its tags as the `unseen` predictions measure them."""
    known = (roles == Role.REGULAR)[:, None] & (targets.trust > 0)
    calibration = fit_calibration(unseen.scores, targets.scores >= POSITIVE, known)
    tagger = TagNetwork(encoder, fit_head(inputs, targets), calibration, corpus.measured).to(
        inputs.device
    )

    drawn = (roles <= Role.STYLE)[:, None].expand(-1, len(corpus.measured))
    columns = zip(
        corpus.learned + corpus.measured,
        tagger.probabilities(unseen.scores, unseen.traits).T.cpu().numpy(),
        (targets.with_measured(corpus.measured).scores >= POSITIVE).T.cpu().numpy(),
        torch.cat([known, drawn], 1).T.cpu().numpy(),
        strict=True,
    )
    fold_of = folds.cpu().numpy()
    tags = [
        assess(tag, chance[rows], true[rows], fold_of[rows]) for tag, chance, true, rows in columns
    ]
    learned = len(corpus.learned)
    return tagger, (*tags[:learned], *(replace(tag, threshold=0.5) for tag in tags[learned:]))
