"""Fonts from outside the corpus, as more shapes to learn from."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from pathlib import Path

import torch
from torch import Tensor

from fonttag.card import Layout
from fonttag.errors import FontError, UsageError
from fonttag.faces.regular import regularity_of
from fonttag.fonts.opening import open_typefaces
from fonttag.specimens.specimen import draw_strips
from fonttag.training.corpus.corpus import Corpus, Family
from fonttag.training.corpus.debian import debian_labels
from fonttag.training.examples.drawing import draw_examples
from fonttag.training.run import Run

_LETTERS = Layout(texts=tuple("agefstRQSGM"), width=48)
_SAME_DESIGN = 0.93
# TeX fonts make a family of every optical size, which would crowd out other designs.
_MOST_NAMESAKES = 10


def extra_families(run: Run, folders: Sequence[Path], corpus: Corpus) -> tuple[Family, ...]:
    """The families in these folders, less any that the corpus has by name or by shape.

    That keeps test families out of training, under whatever name they come.
    """
    taken = {_first_word(family.name) for family in corpus.families}
    found = [
        family
        for family in _gather(folders, corpus.benchmark)
        if _first_word(family.name) not in taken
    ]
    if not found:
        return ()
    paint = partial(draw_strips, layout=_LETTERS)
    ours, theirs = (draw_examples(run, each, paint, styles=8) for each in (corpus.families, found))
    likeness = (_signature(theirs.lines) @ _signature(ours.lines).T).amax(1)
    copies = {found[number].group for number in theirs.family[likeness > _SAME_DESIGN].tolist()}
    return tuple(family for family in found if family.group not in copies)


def _gather(folders: Sequence[Path], benchmark: Sequence[str]) -> list[Family]:
    """A family for each model-labelled file, and one for the other files of each name."""
    # People scored the benchmark's tags by rules of their own, which our labels would blur.
    labels = {
        font.name: {tag: score for tag, score in font.scores.items() if tag not in benchmark}
        for font in debian_labels()
        if font.scores and not font.scores.get("symbols")
    }
    labelled, by_name = [], defaultdict(list)
    for folder in folders:
        if not folder.is_dir():
            raise UsageError(f"{folder} is not a folder")
        for path in sorted(folder.rglob("*")):
            if path.name not in labels and path.suffix not in (".otf", ".ttf"):
                continue
            try:
                declared = open_typefaces(path.read_bytes())[0].declared()
            except (FontError, OSError):
                continue
            if path.name in labels:
                labelled.append(Family(declared.family, path, labels.pop(path.name)))
            else:
                by_name[declared.family].append((-regularity_of(declared), path))
    unlabelled = [
        Family(name, min(files)[1], {}, tuple(path for _, path in files))
        for _, namesakes in groupby(sorted(by_name.items()), lambda item: item[0][:3].lower())
        for name, files in islice(namesakes, _MOST_NAMESAKES)
    ]
    return [replace(family, group=_first_word(family.name)) for family in labelled + unlabelled]


def _first_word(name: str) -> str:
    """`Source` for both "Source Sans 3" and "SourceSansPro"."""
    word = re.search(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)
    return word.group().lower() if word else name


def _signature(letters: Tensor) -> Tensor:
    """Unit vectors whose product is high for two drawings of one design."""
    small = torch.nn.functional.avg_pool2d(letters.float(), 2).flatten(1)
    return torch.nn.functional.normalize(small - small.mean(1, keepdim=True))
