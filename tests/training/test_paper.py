from dataclasses import replace

import numpy as np
import pytest
import torch

from fonttag import Library
from fonttag.card import read_card
from fonttag.search.retrieval import retrieval_scores
from fonttag.training import load_corpus
from fonttag.training.backbones import Architecture
from fonttag.training.paper import recipe
from fonttag.training.paper.networks import Discriminator, Retrieval
from fonttag.training.paper.presets import PAPER, STAGES, Preset
from fonttag.training.paper.stages import Trainer, learn_ranking
from fonttag.training.run import Run

TINY = Preset(Architecture((1,)), size=32, batch=8, gan_width=4, steps=8)


def weights(module):
    return torch.cat([parameter.detach().flatten() for parameter in module.parameters()])


def trainer_of(preset, folder):
    glyphs = torch.randint(256, (4, 52, preset.size, preset.size), dtype=torch.uint8)
    truth = torch.eye(4, dtype=torch.bool)
    return Trainer(Run(folder), preset, glyphs, truth, torch.ones_like(truth))


@pytest.mark.parametrize("stages", [STAGES, ("tags",)])
def test_the_stages_leave_a_model_that_a_library_ranks_with(labelled, tmp_path, stages):
    corpus, model = load_corpus(*labelled, fewest=5), tmp_path / "paper.pt"
    recipe.build(Run(tmp_path), corpus, TINY, stages, model)
    assert (read_card(model).retrieval is not None) == ("retrieval" in stages)
    library = Library(model=model)
    library.scan(labelled[0])
    assert len(library.suggest("heavy-hitter leaning", all=True)) == 18


def test_each_stage_trains_its_own_parts(tmp_path):
    trainer = trainer_of(TINY, tmp_path)
    model = trainer.classifier(4)
    before = weights(model.backbone)
    trainer.learn_generatively(model)
    tuned, last = weights(model.backbone), weights(model.last)
    assert not torch.equal(tuned, before)
    trainer.select_features(model)
    assert torch.equal(weights(model.backbone), tuned)
    assert not torch.equal(weights(model.last), last)


def test_the_papers_own_network_takes_a_step(tmp_path):
    unpublished = replace(PAPER.architecture, published=None)
    trainer = trainer_of(replace(PAPER, architecture=unpublished, batch=2, steps=1), tmp_path)
    model = trainer.classifier(4)
    before = weights(model)
    trainer.recognise_tags(model)
    assert model.width == 2048
    assert not torch.equal(weights(model), before)
    assert Discriminator(4)(*torch.rand(2, 2, 128, 128)).shape[2:] == (14, 14)


def test_numpy_ranks_as_torch_does():
    torch.manual_seed(0)
    model, probabilities = Retrieval(7), torch.rand(30, 7) ** 4
    for parameter in model.parameters():
        parameter.data += 0.3 * torch.randn_like(parameter)
    expected = model(probabilities, torch.tensor([0.0, 1, 0, 0, 1, 1, 0])).detach()
    found = retrieval_scores(model.weights(), probabilities.numpy(), [1, 4, 5])
    assert np.ptp(found) > 0.01
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_the_ranking_learns_that_a_tag_misleads(tmp_path):
    torch.manual_seed(0)
    truth = torch.rand(200, 3) < 0.5
    probabilities = 0.1 + 0.8 * (truth ^ torch.tensor([False, False, True]))
    model = learn_ranking(Run(tmp_path), probabilities, truth, steps=300)
    scores = retrieval_scores(model.weights(), probabilities.numpy(), [0, 2])
    right = (truth[:, 0] & truth[:, 2]).numpy()
    assert scores[right].min() > scores[~right].max()
