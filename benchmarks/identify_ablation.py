"""What the recognition paper's augmentations and auto-encoder give, each trained from scratch.

    python benchmarks/identify_ablation.py CORPUS PHOTOS_ZIP WORK LISTING.csv...

It trains the models that WORK lacks, then scores each on the listings, against the regular files
of the test families. Faces are ranked by the embedding alone: `identify`'s comparison of the words
would hide the differences between the networks.
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from fonttag import Library
from fonttag.identify.grouping import group_lines, look_closely
from fonttag.identify.index import picture_index
from fonttag.identify.pages import find_lines
from fonttag.identify.recogniser import load_recogniser
from fonttag.search.ordering import best_of_families
from fonttag.training.corpus.corpus import read_corpus
from fonttag.training.evaluation.identify import score_pictures
from fonttag.training.identify.degrade import USUAL
from fonttag.training.identify.recipe import PAPER, draw_lessons, save
from fonttag.training.identify.stages import real_patches, train_recogniser
from fonttag.training.run import Run

SIX = replace(PAPER, autoencoder_steps=0)
RECIPES = {
    "none": replace(SIX, augmentations=()),
    "usual-four": replace(SIX, augmentations=USUAL),
    "all-six": SIX,
    "auto-encoder": PAPER,
}


def train(corpus, recipe, photos, model):
    run = Run(model.with_suffix(""))
    run.claim((recipe, corpus))
    lines, targets = draw_lessons(run, corpus.training, corpus, recipe)
    save(train_recogniser(run, lines, targets, real_patches(photos), recipe), corpus, model)


def nearest(library, catalog, recogniser, path, _text):
    picture = Image.open(path).convert("RGB")
    if not (groups := group_lines(find_lines(picture, recogniser), recogniser)):
        return []
    index = picture_index(library.cache, catalog, recogniser, None)
    likeness = index.likeness(look_closely(picture, groups[0], recogniser).embedding)
    order = np.argsort(-likeness)
    return catalog.faces(
        best_of_families(catalog, (order, likeness[order]), likeness[order])[0][:5]
    )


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
        identify = partial(nearest, library, library.catalog(), load_recogniser(model))
        for listing in arguments.listings:
            figures = score_pictures(identify, corpus, listing)
            print(name, listing.stem, {key: round(value, 3) for key, value in figures.items()})


if __name__ == "__main__":
    main()
