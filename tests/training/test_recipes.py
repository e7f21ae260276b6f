from dataclasses import replace

import numpy as np
import pytest
import torch

from fontmaker import make_font
from fonttag import UsageError, torchscript
from fonttag.card import read_card, shipped_model
from fonttag.training import load_corpus
from fonttag.training.backbones import Architecture
from fonttag.training.corpus.corpus import vocabulary
from fonttag.training.evaluation.metrics import average_precision, calibration_error, ndcg
from fonttag.training.examples.effects import EFFECTS
from fonttag.training.examples.extras import extra_families
from fonttag.training.run import Run
from fonttag.training.tags import recipe
from fonttag.training.tags.calibration import fit_calibration
from fonttag.training.tags.encoder import Schedule


def test_a_stopped_run_ends_where_an_unbroken_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr("fonttag.training.run.CHECKPOINT_SECONDS", -1)

    def train(folder, stop_at=None):
        def report(_stage, done, _total):
            steps.append(done)
            if done == stop_at:
                raise KeyboardInterrupt

        steps, run = [], Run(tmp_path / folder, report=report)
        run.claim("settings")
        run.reseed("start")
        model = torch.nn.Linear(3, 1)
        rates = [(model.parameters(), 0.1)]
        run.optimise("fit", model, rates, lambda: model(torch.randn(4, 3)).square().mean(), 10)
        return steps, model.weight

    with pytest.raises(KeyboardInterrupt):
        train("stopped", stop_at=6)
    steps, resumed = train("stopped")
    assert steps == [6, 7, 8, 9, 10]
    assert torch.equal(resumed, train("whole")[1])
    with pytest.raises(UsageError, match="other data or settings"):
        Run(tmp_path / "stopped").claim("other settings")


def test_a_distilled_student_reads_back_into_plain_modules(labelled, tmp_path):
    short = Schedule(steps=1, rate=1e-3, faces=2, strips=1)
    plan = recipe.TagRecipe([(Architecture((1, 1)), short)], short, styles=0, effects=0)
    corpus = load_corpus(*labelled, fewest=5)
    recipe.build(
        Run(tmp_path), replace(corpus, families=corpus.families[:8]), plan, tmp_path / "m.pt"
    )
    ours, shipped = (
        torchscript.read_weights(tmp_path / "m.pt"),
        recipe.shipped_encoder().state_dict(),
    )
    name = "backbone.low.0.0.weight"
    assert ours[f"encoder.{name}"].shape == shipped[name].shape
    assert not torch.equal(ours[f"encoder.{name}"], shipped[name])


def test_extra_fonts_leave_out_the_corpus_by_name_and_by_shape(labelled, tmp_path):
    make_font(tmp_path / "named.ttf", "Font Pro", stem=20, width=1100)
    make_font(tmp_path / "copy.ttf", "Disguise", stem=52, width=578)
    make_font(tmp_path / "new.ttf", "Novel", stem=30, width=330, x_height=300, slant=-0.3)
    found = extra_families(Run(tmp_path), [tmp_path], load_corpus(*labelled, fewest=5))
    assert [family.name for family in found] == ["Novel"]


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_changes_the_letters_and_keeps_some_ink(name):
    torch.manual_seed(0)
    letter = torch.zeros(1, 1, 64, 64)
    letter[..., 9:47, 9:20] = letter[..., 9:20, 9:47] = 1
    changed = EFFECTS[name](letter)
    assert changed.shape == letter.shape
    assert (changed - letter).abs().sum() > 15
    assert changed.sum() > 60


def test_calibration_makes_probabilities_come_true():
    torch.manual_seed(0)
    scores = torch.rand(4000, 2)
    truth = torch.rand(4000, 2) < scores**3
    calibrated = fit_calibration(scores, truth, torch.ones_like(truth))(scores)
    assert calibration_error(scores.numpy(), truth.numpy()) > 0.2
    assert calibration_error(calibrated.numpy(), truth.numpy()) < 0.05


def test_ranking_measures():
    truth = np.array([True, False, True, False])
    assert average_precision(np.array([4.0, 3, 2, 1]), truth) == pytest.approx((1 + 2 / 3) / 2)
    assert average_precision(np.ones(4), truth) == 0.5
    assert ndcg(np.array([4.0, 3, 2, 1]), truth) == pytest.approx(1.5 / (1 + 1 / np.log2(3)))


def test_the_shipped_model_has_the_whole_vocabulary():
    tags = read_card(shipped_model("tags"), "tags").tags
    assert {(t.name, t.meaning) for t in tags} == {(t.name, t.meaning) for t in vocabulary()}
    assert not next(tag for tag in tags if tag.name == "hanukkah").reliable
