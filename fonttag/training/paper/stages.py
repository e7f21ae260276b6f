"""The four stages. Each trains the networks in place and resumes from its own checkpoint."""

from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, l1_loss, softplus

from fonttag.training.paper import presets
from fonttag.training.paper.networks import (
    Attention,
    Classifier,
    Discriminator,
    Generator,
    Retrieval,
)
from fonttag.training.paper.presets import CNN_RATE, LAST_LAYER_RATE, Preset
from fonttag.training.run import Run, descend

_SUB_EPOCHS = 8
_TRIPLETS = 256


@dataclass(frozen=True)
class Trainer:
    run: Run
    preset: Preset
    glyphs: Tensor
    """Bytes of ink, shaped (fonts, 52, size, size)."""
    truth: Tensor
    known: Tensor

    def classifier(self, classes: int) -> Classifier:
        return self.run.place(Classifier(self.preset.architecture.build(), classes))

    def recognise_tags(self, model: Classifier) -> None:
        self.run.optimise(
            "tags", model.train(), _rates(model), lambda: self._tag_loss(model), self.preset.steps
        )

    def learn_generatively(self, model: Classifier) -> Generator:
        """The GAN alone, then sub-epochs that tune the CNN by the GAN and by the tags in turn."""
        preset, steps = self.preset, self.preset.steps
        generator = self.run.place(Generator(preset.size, preset.gan_width, model.width))
        discriminator = self.run.place(Discriminator(preset.gan_width))
        draw, judge = (
            torch.optim.Adam(part.parameters(), presets.GAN_RATE, (0.5, 0.999))
            for part in (generator, discriminator)
        )
        groups = [{"params": group, "lr": rate} for group, rate in _rates(model)]
        tune = torch.optim.Adam(groups)

        def play(tuning: bool) -> None:
            fonts = self._fonts()
            letters = torch.randint_like(fonts, self.glyphs.shape[1])
            real, standard = self.glyphs[fonts, letters] / 255, self.standard[letters]
            with self.run.autocast():
                with torch.set_grad_enabled(tuning):
                    style = model.train(tuning).features(self._ink(fonts))
                made = generator(standard, style)
                caught = softplus(discriminator(made.detach(), standard)).mean()
                doubted = softplus(-discriminator(real, standard)).mean()
            descend(judge, caught + doubted)
            with self.run.autocast():
                fooled = softplus(-discriminator(made, standard)).mean()
            tune.zero_grad()
            descend(draw, presets.GAN_WEIGHT * (fooled + presets.L1_WEIGHT * l1_loss(made, real)))
            tune.step()  # moves only the CNN, and only when tuning: nothing else has a gradient

        def alternate(done: int) -> None:
            for group, (_, rate) in zip(tune.param_groups, _rates(model), strict=True):
                group["lr"] = rate * (1 - done / steps)
            if done * _SUB_EPOCHS // steps % 2:
                descend(tune, self._tag_loss(model.train()))
            else:
                play(tuning=True)

        parts = [generator, discriminator, draw, judge]
        self.run.repeat("gan", parts, lambda _: play(tuning=False), steps)
        self.run.repeat("gan-and-tags", [*parts, model, tune], alternate, steps)
        return generator

    def select_features(self, model: Classifier) -> Attention:
        """Train a font classifier, then only the attention layer and the last tag layer."""
        fonts = self.classifier(len(self.glyphs))

        def which_font() -> Tensor:
            chosen = self._fonts()
            with self.run.autocast():
                return cross_entropy(fonts(self._ink(chosen)), chosen)

        self.run.optimise("fonts", fonts, _rates(fonts), which_font, self.preset.steps)
        attention = self.run.place(Attention(fonts.requires_grad_(False), model.width)).eval()
        model.eval()

        def attended() -> Tensor:
            chosen = self._fonts()
            with self.run.autocast():
                with torch.no_grad():
                    features = model.features(self._ink(chosen))
                maps = attention(self._ink(chosen.repeat(presets.ATTENTION_MAPS))).float()
            selected = features * maps.view(-1, *features.shape).prod(0)
            return self._against_truth(model.last(selected), chosen)

        layers = nn.ModuleList([attention.to_map, model.last])
        rates = [(layers.parameters(), LAST_LAYER_RATE)]
        self.run.optimise("attention", layers, rates, attended, self.preset.steps)
        return attention

    @cached_property
    def standard(self) -> Tensor:
        """The glyphs of the font that is nearest to the mean of all."""
        ink = self.glyphs[:, ::5].flatten(1).float()
        return self.glyphs[(ink - ink.mean(0)).norm(dim=1).argmin()] / 255

    def _tag_loss(self, model: Classifier) -> Tensor:
        fonts = self._fonts()
        with self.run.autocast():
            logits = model(self._ink(fonts))
        return self._against_truth(logits.float(), fonts)

    def _against_truth(self, logits: Tensor, fonts: Tensor) -> Tensor:
        losses = binary_cross_entropy_with_logits(
            logits, self.truth[fonts].float(), self.known[fonts].float(), reduction="sum"
        )
        return losses / len(fonts)

    def _fonts(self) -> Tensor:
        return torch.randint(len(self.glyphs), (self.preset.batch,), device=self.run.device)

    def _ink(self, fonts: Tensor) -> Tensor:
        """A random letter of each font."""
        return self.glyphs[fonts, torch.randint_like(fonts, self.glyphs.shape[1])] / 255


def learn_ranking(run: Run, probabilities: Tensor, truth: Tensor, steps: int) -> Retrieval:
    """Stage 4: a font with all of a query's tags should outrank one that lacks some."""
    model, (fewest, most) = Retrieval(truth.shape[1]).to(run.device), presets.QUERY_SIZES

    def loss() -> Tensor:
        good, other = torch.randint(len(truth), (2, _TRIPLETS), device=run.device)
        places = torch.rand(_TRIPLETS, truth.shape[1], device=run.device) - truth[good].float()
        sizes = torch.randint_like(good, fewest, most + 1)[:, None]
        query = (places.argsort(1).argsort(1) < sizes) & truth[good]
        usable = (query & ~truth[other]).any(1) & (query.sum(1) >= fewest)
        gap = model(probabilities[other], query) - model(probabilities[good], query)
        return (softplus(presets.RANKING_SHARPNESS * gap) * usable).mean()

    run.optimise("retrieval", model, [(model.parameters(), presets.RETRIEVAL_RATE)], loss, steps)
    return model


def _rates(model: Classifier) -> list[tuple[list[nn.Parameter], float]]:
    cnn, last = list(model.backbone.parameters()), list(model.last.parameters())
    return [(cnn, CNN_RATE), (last, LAST_LAYER_RATE)]
