"""The paper's networks: tag recognition, attention, the GAN and the retrieval model."""

import torch
from torch import Tensor, nn

from fonttag.search.retrieval import EPSILON, POWER
from fonttag.training.backbones import Backbone


class Classifier(nn.Module):
    """A CNN and one layer: for tags under a sigmoid, for fonts under a softmax."""

    def __init__(self, backbone: Backbone, classes: int) -> None:
        super().__init__()
        self.backbone, self.width = backbone, backbone.widths[-1]
        self.last = nn.Linear(self.width, classes)

    def features(self, ink: Tensor) -> Tensor:
        """`ink` is (glyphs, height, width), from 0 to 1."""
        paper = (2 - 4 * ink).unsqueeze(3).permute(0, 3, 1, 2)
        maps: list[Tensor] = self.backbone(paper)
        return maps[-1].mean((2, 3), dtype=torch.float32)

    def forward(self, ink: Tensor) -> Tensor:
        logits: Tensor = self.last(self.features(ink))
        return logits


class Attention(nn.Module):
    """Which training fonts a glyph resembles decides which of its features count."""

    def __init__(self, fonts: Classifier, width: int) -> None:
        super().__init__()
        self.fonts, self.to_map = fonts, nn.Linear(fonts.last.out_features, width)
        nn.init.normal_(self.to_map.weight)
        nn.init.constant_(self.to_map.bias, 3)  # nearly open, so that it starts where stage 2 ended

    def forward(self, ink: Tensor) -> Tensor:
        return torch.sigmoid(self.to_map(self.fonts(ink).softmax(1)))


class GlyphTagger(nn.Module):
    """The paper's model as a scan runs it: a face's probabilities are the mean of its glyphs'."""

    def __init__(self, tags: Classifier, attention: Attention | None = None) -> None:
        super().__init__()
        self.tags, self.attention = tags, attention

    def forward(self, strips: Tensor, measures: Tensor) -> tuple[Tensor, Tensor]:
        probabilities, embeddings = [], []
        for glyphs in strips / 255:  # a face at a time: 52 glyphs are a batch already
            features = self.tags.features(glyphs)
            embeddings.append(features.mean(0))
            if self.attention is not None:
                features = features * self.attention(glyphs)
            probabilities.append(self.tags.last(features).float().sigmoid().mean(0))
        return torch.stack(probabilities), nn.functional.normalize(torch.stack(embeddings))


class Generator(nn.Module):
    """An encoder-decoder with skip connections. The style joins at the bottleneck."""

    def __init__(self, size: int, width: int, style: int) -> None:
        super().__init__()
        widths = [min(width << level, 8 * width) for level in range(size.bit_length() - 1)]
        self.down, self.up = nn.ModuleList(), nn.ModuleList()
        for level, (outer, inner) in enumerate(zip([1, *widths], widths, strict=False)):
            innermost = level == len(widths) - 1
            down = nn.Sequential(nn.Conv2d(outer, inner, 4, 2, 1), nn.LeakyReLU(0.2))
            up = nn.Sequential(
                nn.ConvTranspose2d(inner + (style if innermost else inner), outer, 4, 2, 1)
            )
            if level:
                up.extend([nn.BatchNorm2d(outer), nn.ReLU()])
            if level and not innermost:
                down.insert(1, nn.BatchNorm2d(inner))
            if level >= len(widths) - 2:
                up.append(nn.Dropout(0.2))  # the generator's only noise
            self.down.append(down)
            self.up.insert(0, up)

    def forward(self, standard: Tensor, style: Tensor) -> Tensor:
        skips = [standard[:, None]]
        for down in self.down:
            skips.append(down(skips[-1]))
        x = nn.functional.layer_norm(style, style.shape[1:])[..., None, None]
        for up in self.up:
            x = up(torch.cat([x, skips.pop()], 1))
        return x[:, 0].float().sigmoid()


class Discriminator(nn.Module):
    """Three convolutions that judge 14 × 14 patches of a 128 px glyph beside the standard one."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.judge = nn.Sequential(
            nn.Conv2d(2, width, 4, 2),
            nn.LeakyReLU(0.2),
            nn.Conv2d(width, 2 * width, 4, 2),
            nn.BatchNorm2d(2 * width),
            nn.LeakyReLU(0.2),
            nn.Conv2d(2 * width, 1, 4, 2),
        )

    def forward(self, glyphs: Tensor, standard: Tensor) -> Tensor:
        logits: Tensor = self.judge(torch.stack([glyphs, standard], 1))
        return logits.float()


class Retrieval(nn.Module):
    """From tag probabilities and a query's mask to one affinity."""

    def __init__(self, tags: int) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(tags, tags), nn.Linear(tags, 1)
        # It starts as a sum over the queried tags.
        nn.init.eye_(self.hidden.weight)
        nn.init.constant_(self.hidden.bias, 0.01 - EPSILON**POWER)
        nn.init.constant_(self.output.weight, 0.2)

    def forward(self, probabilities: Tensor, query: Tensor) -> Tensor:
        lifted = (probabilities * query + EPSILON) ** POWER
        return torch.sigmoid(self.output(self.hidden(lifted).relu()))[:, 0]

    def weights(self) -> dict[str, list[list[float]]]:
        """What `fonttag.retrieval` runs at search time."""
        return {
            "hidden": self.hidden.weight.tolist(),
            "hidden_bias": [self.hidden.bias.tolist()],
            "output": self.output.weight.tolist(),
            "output_bias": [self.output.bias.tolist()],
        }
