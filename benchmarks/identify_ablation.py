"""What the recognition paper's augmentations and auto-encoder give, each trained from scratch.

    python benchmarks/identify_ablation.py CORPUS PHOTOS_ZIP WORK LISTING.csv...

It trains the models that WORK lacks, then scores each on the listings, against the regular files
of the test families.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from fonttag import Library
from fonttag.training.corpus.corpus import read_corpus
from fonttag.training.evaluation.identify import score_pictures
from fonttag.training.identify.degrade import USUAL
from fonttag.training.identify.recipe import PAPER, draw_lessons, save
from fonttag.training.identify.stages import real_patches, train_recogniser
from fonttag.training.run import Run

SIX = replace(PAPER, autoencoder_steps=0)
SHORT = {"steps": 300, "batch": 48, "lines": 16, "styles": 0}
RECIPES = {
    "none": replace(SIX, augmentations=()),
    "usual-four": replace(SIX, augmentations=USUAL),
    "all-six": SIX,
    "auto-encoder": PAPER,
    "short-all-six": replace(SIX, **SHORT),
    "short-auto-encoder": replace(PAPER, **SHORT, autoencoder_steps=150),
}


def train(corpus, recipe, photos, model):
    run = Run(model.with_suffix(""))
    run.claim((recipe, corpus))
    lines, targets = draw_lessons(run, corpus.training, corpus, recipe)
    save(train_recogniser(run, lines, targets, real_patches(photos), recipe), corpus, model)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("corpus", "photos", "work"):
        parser.add_argument(name, type=Path)
    parser.add_argument("listings", type=Path, nargs="+")
    parser.add_argument("--only", nargs="+", choices=RECIPES, default=list(RECIPES))
    arguments = parser.parse_args()
    corpus, library = read_corpus(arguments.corpus), Library(arguments.work / "library")
    library.scan(family.regular for family in corpus.testing)
    for name in arguments.only:
        if not (model := arguments.work / f"{name}.pt").exists():
            train(corpus, RECIPES[name], arguments.photos, model)
        for listing in arguments.listings:
            figures = score_pictures(library, corpus, listing, model)
            print(name, listing.stem, {key: round(value, 3) for key, value in figures.items()})


if __name__ == "__main__":
    main()
