"""Train the recogniser: the auto-encoder on made and real patches, then the classifier."""

import io
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, mse_loss, normalize

from fonttag.errors import UsageError
from fonttag.identify.lines import LINE_HEIGHT, windows
from fonttag.training.backbones import RESNET18, Architecture, ResNet
from fonttag.training.examples.targets import Targets
from fonttag.training.identify.degrade import EVERYTHING, INVERTED, SPOILED, degraded_windows
from fonttag.training.identify.networks import (
    EMBEDDING_SIZE,
    AutoEncoder,
    RecogniserNetwork,
    standardise,
)
from fonttag.training.run import Run

_SCALE, _MARGIN = 32, 0.1


@dataclass(frozen=True)
class IdentifyRecipe:
    steps: int
    batch: int
    lines: int = 48
    styles: int = 17
    architecture: Architecture = RESNET18
    augmentations: tuple[str, ...] = EVERYTHING
    autoencoder_steps: int = 0

    def lasting(self, steps: int) -> "IdentifyRecipe":
        return replace(self, steps=steps, autoencoder_steps=min(self.autoencoder_steps, steps))


def real_patches(archive: Path) -> Tensor:
    """Two windows on each picture of a word in a zip file."""
    patches = []
    try:
        with zipfile.ZipFile(archive) as pictures:
            for entry in (entry for entry in pictures.infolist() if not entry.is_dir()):
                word = Image.open(io.BytesIO(pictures.read(entry))).convert("L")
                size = (max(word.width * LINE_HEIGHT // word.height, 1), LINE_HEIGHT)
                patches.append(windows(np.asarray(word.resize(size)), 2))
    except (OSError, zipfile.BadZipFile) as error:
        raise UsageError(f"cannot read the pictures in {archive}: {error}") from error
    return torch.from_numpy(np.concatenate(patches))


def train_autoencoder(
    run: Run, resnet: ResNet, lines: Tensor, real: Tensor, recipe: IdentifyRecipe
) -> None:
    """Learn the ResNet's first two layers without labels, and freeze them."""
    model, half = AutoEncoder(resnet).to(run.device), recipe.batch // 2

    def loss() -> Tensor:
        faces = torch.randint(len(lines), (half,), device=run.device)
        made = degraded_windows(lines, faces, recipe.augmentations)
        patches = standardise(torch.cat([made, real[torch.randint_like(faces, len(real))] / 255]))
        with run.autocast():
            return mse_loss(model(patches).float(), patches)

    run.optimise(
        "auto-encoder", model, [(model.parameters(), 3e-3)], loss, recipe.autoencoder_steps
    )
    model.requires_grad_(False)


def train_recogniser(
    run: Run, lines: Tensor, targets: Targets, real: Tensor | None, recipe: IdentifyRecipe
) -> RecogniserNetwork:
    """Classify every face with a cosine margin, which leaves an embedding for unseen fonts."""
    run.reseed("recogniser")
    backbone = recipe.architecture.build()
    model = RecogniserNetwork(backbone, targets.scores.shape[1])
    classes = nn.Embedding(len(lines), EMBEDDING_SIZE)
    nn.init.normal_(classes.weight, std=0.02)
    both = run.place(nn.ModuleList([model, classes]))
    if recipe.autoencoder_steps and real is not None and isinstance(backbone, ResNet):
        train_autoencoder(run, backbone, lines, real.to(run.device), recipe)

    is_text = torch.ones(recipe.batch, device=run.device)
    is_text[SPOILED] = 0
    texts = is_text.nonzero()[:, 0]
    # An inverted line still shows its font, but the search for lines should prefer it upright.
    is_text[INVERTED] = "polarity" not in recipe.augmentations

    def loss() -> Tensor:
        faces = torch.randint(len(lines), (recipe.batch,), device=run.device)
        pictures = degraded_windows(lines, faces, recipe.augmentations)
        with run.autocast():
            features = model.features(pictures)
        spotting = binary_cross_entropy_with_logits(model.is_text(features)[:, 0], is_text)
        features, faces = features[texts], faces[texts]
        cosines = normalize(model.embed(features)) @ normalize(classes.weight).T
        margins = torch.zeros_like(cosines).scatter_(1, faces[:, None], _MARGIN)
        naming = cross_entropy(_SCALE * (cosines - margins), faces)
        known = targets[faces]
        tagging = binary_cross_entropy_with_logits(model.tag(features), known.scores, known.trust)
        return naming + 10 * tagging + spotting

    rates = [(model.parameters(), 3e-3), (classes.parameters(), 3e-3)]
    run.optimise("recogniser", both, rates, loss, recipe.steps)
    return model.eval()
