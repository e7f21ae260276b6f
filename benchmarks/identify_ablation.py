"""What the recognition paper's augmentations and auto-encoder give, each trained from scratch.

    python benchmarks/identify_ablation.py CORPUS PHOTOS_ZIP WORK [LISTING.csv ...]

It trains the models that WORK lacks, then scores each on the listings, against the regular face of
every family.
"""

import sys
from dataclasses import replace
from pathlib import Path

from fonttag import Library
from fonttag.training.corpus import read_corpus
from fonttag.training.recognition.degrade import ALL_SIX, EVERYTHING, USUAL
from fonttag.training.recognition.evaluation import score_pictures
from fonttag.training.recognition.recipe import PAPER, draw_lessons, save
from fonttag.training.recognition.stages import real_patches, train_recogniser
from fonttag.training.run import Run

PLAIN = replace(PAPER, autoencoder_steps=0)
RECIPES = {
    "none": replace(PLAIN, augmentations=()),
    "usual-four": replace(PLAIN, augmentations=USUAL),
    "all-six": replace(PLAIN, augmentations=ALL_SIX),
    "six-and-auto-encoder": PAPER,
    "everything": replace(PLAIN, augmentations=EVERYTHING),
}


def train_missing(corpus, photos, work):
    missing = [name for name in RECIPES if not (work / f"{name}.pt").exists()]
    if missing:
        lines, targets = draw_lessons(Run(work), corpus.training, corpus, PAPER)
    for name in missing:
        run = Run(work / name)
        run.claim((RECIPES[name], corpus))
        model = train_recogniser(run, lines, targets, real_patches(photos), RECIPES[name])
        save(model, corpus, work / f"{name}.pt")


def main(folder, photos, work, *listings):
    corpus = read_corpus(folder)
    train_missing(corpus, photos, work)
    if listings:
        library = Library(work / "library")
        library.scan(family.regular for family in corpus.families)
        for name in RECIPES:
            for listing in listings:
                figures = score_pictures(library, corpus, listing, work / f"{name}.pt")
                print(name, listing.stem, {key: round(value, 3) for key, value in figures.items()})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
