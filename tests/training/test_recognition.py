import shutil
import zipfile

import pytest
import torch
from PIL import Image

from fonttag import torchscript
from fonttag.card import read_card, shipped_model
from fonttag.training import load_corpus
from fonttag.training.backbones import Architecture
from fonttag.training.identify import recipe
from fonttag.training.identify.degrade import EVERYTHING, degraded_windows
from fonttag.training.identify.stages import IdentifyRecipe
from fonttag.training.run import Run
from picturemaker import FONTS, lettered, saved


def test_every_augmentation_changes_the_pictures():
    lines = torch.zeros(1, 2, 64, 256, dtype=torch.uint8)
    lines[0, 0, 7:57, ::9] = lines[0, 1, 7:57, ::13] = 255

    def windows(*kinds):
        torch.manual_seed(0)
        return degraded_windows(lines, torch.zeros(32, dtype=torch.long), kinds)

    plain = windows()
    assert [kind for kind in EVERYTHING if (windows(kind) - plain).abs().max() < 0.05] == []


def test_the_classifier_keeps_the_auto_encoders_two_layers(labelled, tmp_path):
    Image.effect_noise((90, 30), 50).save(tmp_path / "word.png")
    with zipfile.ZipFile(tmp_path / "real.zip", "w") as archive:
        archive.write(tmp_path / "word.png")
    plan = IdentifyRecipe(2, 16, lines=2, architecture=Architecture((1, 1)), autoencoder_steps=2)
    model = tmp_path / "model.pt"
    recipe.build(Run(tmp_path), load_corpus(*labelled, 5), plan, tmp_path / "real.zip", model)

    _, (learned, _) = torch.load(tmp_path / "auto-encoder.checkpoint")
    kept = torchscript.read_weights(model)
    for ours, theirs in (("conv1", "first"), ("layers.0.0.conv1", "second")):
        assert torch.equal(
            kept[f"backbone.{ours}.weight"], learned[f"{theirs}.0.weight"].half().float()
        )
    assert "IIIT" in read_card(model, "identify").credits[-1]


@pytest.mark.skipif(not FONTS["P052"].exists(), reason="needs fonts-urw-base35")
@pytest.mark.parametrize("job", ["tags", "identify"])
def test_pictures_are_scored_with_either_kind_of_model(cli, fonts, tmp_path, job):
    for family in ("P052", "Nimbus Sans"):
        shutil.copy(FONTS[family], fonts)
    (labels := tmp_path / "tags.csv").write_text("family,tag\nP052,serif\nNimbus Sans,sans\n")
    saved(lettered(), tmp_path / "a.png")
    (listing := tmp_path / "a.csv").write_text("file,family\na.png,P052\na.png,Nimbus Sans\n")
    options = ["--labels", labels, "--pictures", listing, "--model", shipped_model(job), "--json"]
    assert cli("evaluate", fonts, *options).json == {"pictures": 2, "top_1": 0.5, "top_5": 1}
