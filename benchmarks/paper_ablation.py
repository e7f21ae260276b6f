"""What each stage of the retrieval paper gives, on folds of the train split.

python benchmarks/paper_ablation.py CORPUS WORK
"""

import argparse
import json
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from fonttag.search.retrieval import retrieval_scores
from fonttag.training.corpus.corpus import read_corpus
from fonttag.training.evaluation.figures import retrieval_figures
from fonttag.training.paper.presets import SMALL, STAGES
from fonttag.training.paper.recipe import draw_glyphs, make_trainer, predict, run_stages
from fonttag.training.run import Run

FOLDS = 4


def measure_fold(corpus, fold, preset, work):
    run = Run(work / f"fold-{fold}")
    run.claim((preset, corpus))
    examples, targets = draw_glyphs(run, corpus.training, corpus, preset)
    families = [corpus.training[number] for number in examples.family.tolist()]
    held = torch.tensor([family.fold(FOLDS) == fold for family in families], device=run.device)
    unseen = [family for family in families if family.fold(FOLDS) == fold]
    trainer = make_trainer(run, preset, examples[~held], targets[~held])
    figures = {}
    for stage, outcome in run_stages(trainer, STAGES):
        probabilities = predict(run, outcome.tagger, examples.lines[held]).cpu().numpy()
        weights = outcome.retrieval and outcome.retrieval.weights()
        figures[stage] = retrieval_figures(ranker(corpus, probabilities, weights), unseen, corpus)
        if stage == "gan":
            draw_generated(trainer, outcome, examples.lines[held]).save(run.folder / "glyphs.png")
    return figures


def ranker(corpus, probabilities, weights):
    def rank(tags):
        columns = [corpus.names.index(tag) for tag in tags]
        if weights and len(columns) > 1:
            return retrieval_scores(weights, probabilities, columns)
        return probabilities[:, columns].prod(1)

    return rank


@torch.no_grad()
def draw_generated(trainer, outcome, glyphs):
    """A row for each unseen font: the glyph shown, six generated from it, the six true ones."""
    letters, rows = [26, 4, 6, 13, 43, 18], []
    for font in glyphs[:: len(glyphs) // 8][:8] / 255:
        style = outcome.tagger.tags.eval().features(font[[33] * len(letters)])
        made = outcome.generator.eval()(trainer.standard[letters], style)
        gap = font[0, :, :24] * 0
        rows.append(torch.cat([font[33], gap, *made, gap, *font[letters]], 1))
    return Image.fromarray((255 - 255 * torch.cat(rows)).byte().cpu().numpy())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--folds", type=int, nargs="+", default=range(FOLDS))
    parser.add_argument("--steps", type=int, default=SMALL.steps)
    arguments = parser.parse_args()
    corpus, preset = read_corpus(arguments.corpus), replace(SMALL, steps=arguments.steps)
    table = defaultdict(lambda: defaultdict(list))
    for fold in arguments.folds:
        result = arguments.work / f"fold-{fold}.json"
        if not result.exists():
            result.write_text(json.dumps(measure_fold(corpus, fold, preset, arguments.work)))
        for stage, figures in json.loads(result.read_text()).items():
            for name, value in figures.items():
                table[name][stage].append(value)
    print("| |", " | ".join(STAGES), "|")
    for name, stages in table.items():
        cells = (f"{np.mean(values):.3f} ± {np.std(values):.3f}" for values in stages.values())
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
