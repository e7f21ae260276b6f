from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from fontmaker import make_font
from fonttag import Tag, UsageError
from fonttag.card import read_card, shipped_model
from fonttag.training import evaluate_tags, load_corpus
from fonttag.training.backbones import ConvNeXt
from fonttag.training.corpus.corpus import Corpus, Family, vocabulary
from fonttag.training.corpus.debian import debian_families, debian_labels
from fonttag.training.evaluation.metrics import average_precision, calibration_error, ndcg
from fonttag.training.examples.effects import EFFECTS
from fonttag.training.examples.extras import extra_families
from fonttag.training.run import Run
from fonttag.training.tags import recipe
from fonttag.training.tags.calibration import fit_calibration
from fonttag.training.tags.relations import Relations

TESTED = {"Font 0", "Font 1", "Font 14", "Font 15"}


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


def test_a_rebuild_takes_its_figures_before_it_learns_from_the_test_split(
    labelled, tmp_path, monkeypatch
):
    monkeypatch.setattr(recipe, "CONVNEXT", SimpleNamespace(build=ConvNeXt))  # no download
    corpus = load_corpus(*labelled, fewest=5)
    families = [replace(f, test=f.name in TESTED) for f in corpus.families]
    corpus, output = replace(corpus, families=tuple(families)), tmp_path / "m.pt"
    plan = recipe.TagRecipe(styles=0, rebuilds=True)
    figures = recipe.build(Run(tmp_path), corpus, plan, [], output)
    assert (list(figures), figures["test"]["families"]) == (["folds", "test"], len(TESTED))
    everyone = {family.name for family in families}
    assert set(read_card(tmp_path / recipe.HELD_OUT).learned) == everyone - TESTED
    assert set(read_card(output).learned) == everyone
    with pytest.raises(UsageError, match="has learned from all of these families"):
        evaluate_tags(corpus, output, None)


def test_a_debian_font_goes_where_its_relatives_in_the_corpus_go(tmp_path):
    labels = debian_labels()
    related = next(f for f in labels if len(f.relatives) == 2 and not f.checked)
    checked = next(f for f in labels if f.checked and not f.relatives)
    copied = next(f for f in labels if f.checked and f.relatives)
    for font in (related, checked, copied):
        make_font(tmp_path / font.name, font.group)
    first, second = related.relatives
    corpus = [(first, "a", False), (second, "b", True), (copied.relatives[0], "c", False)]
    families = tuple(Family(name, tmp_path, {}, group=g, test=test) for name, g, test in corpus)
    [learned], [check] = debian_families([tmp_path], Corpus(families, (), ()))
    assert (learned.name, learned.test, check.name) == (related.group, True, checked.group)
    held_out = {fold for fold in range(4) if learned.is_held_out(fold, 4)}
    assert held_out == {family.fold(4) for family in families[:2]} == {1, 3}


def test_related_tags_share_their_odds():
    tags = vocabulary()
    column = {tag.name: number for number, tag in enumerate(tags)}
    logits = torch.full((3, len(tags)), -30.0)
    sure = "sans serif didone scotch one-story-a two-story-a outline"
    logits[:, [column[tag] for tag in sure.split()]] = 20
    logits[1, column["symbols"]] = logits[2, column["all-caps"]] = 20
    chances = Relations(tags)(logits)[:, [column[tag] for tag in sure.split()]].detach()
    wanted = [[0.5, 0.5, 0.25, 0.25, 0.5, 0.5, 1], [0] * 7, [0.5, 0.5, 0.25, 0.25, 0, 0, 1]]
    assert np.allclose(chances, wanted, atol=1e-4)
    alone = Relations([replace(tag, within="") for tag in tags])(logits).detach()
    assert np.allclose(alone, logits.sigmoid(), atol=1e-4)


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
    calibrated = fit_calibration([Tag("a"), Tag("b")], scores, truth, torch.ones_like(truth))(
        scores
    )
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
