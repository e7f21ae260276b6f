"""`train`: check the call, choose the recipe and run it."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fonttag.card import read_card, shipped_model
from fonttag.errors import UsageError
from fonttag.output.guard import check_output
from fonttag.training.corpus import debian
from fonttag.training.corpus.corpus import Corpus, read_corpus
from fonttag.training.corpus.own import FEWEST_FAMILIES, read_own_corpus
from fonttag.training.examples import extras
from fonttag.training.examples.effects import EFFECTS
from fonttag.training.identify import recipe as recognition
from fonttag.training.identify.stages import IdentifyRecipe
from fonttag.training.paper import presets as paper
from fonttag.training.paper import recipe as paper_recipe
from fonttag.training.reader import recipe as reading
from fonttag.training.run import Report, Run
from fonttag.training.tags import recipe

PRESETS: dict[str, recipe.TagRecipe | paper.Preset | IdentifyRecipe | reading.ReaderRecipe] = {
    "head": recipe.HEAD,
    "best": recipe.BEST,
    "paper": paper.PAPER,
    "small": paper.SMALL,
    "identify": recognition.BEST,
    "identify-paper": recognition.PAPER,
    "read": reading.ReaderRecipe(),
}
_FEWEST_TO_TRAIN_ON = 4


def load_corpus(folder: Path, labels: Path | None = None, fewest: int = FEWEST_FAMILIES) -> Corpus:
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder")
    return read_own_corpus(folder, labels, fewest) if labels else read_corpus(folder)


def train(
    corpus: Corpus,
    output: Path,
    preset: str = "head",
    *,
    stages: Sequence[str] | None = None,
    steps: int | None = None,
    extra: Sequence[Path] = (),
    photos: Path | None = None,
    work: Path | None = None,
    seed: int = 0,
    report: Report = lambda _stage, _done, _total: None,
) -> recipe.Figures:
    """Write a model to `output`, and return the figures that the preset takes, if any.

    Checkpoints stay in `work` if it is named, else until the end.
    """
    settings = PRESETS[preset]
    output = check_output(output, [shipped_model("tags")] if preset == "head" else [])
    _check(corpus, output, settings, stages)
    run = Run(work or output.with_name(f"{output.name}.work"), seed, report)
    figures = {}
    if isinstance(settings, recipe.TagRecipe):
        figures = recipe.build(run, corpus, settings, extra, output)
    else:
        settings = settings.lasting(steps) if steps else settings
        if extra:
            families = corpus.families + extras.extra_families(run, extra, corpus)
            corpus = replace(corpus, families=families, credits=(*corpus.credits, debian.CREDIT))
        run.claim((settings, corpus))
        if isinstance(settings, paper.Preset):
            paper_recipe.build(run, corpus, settings, stages or paper.STAGES, output)
        elif isinstance(settings, reading.ReaderRecipe):
            reading.build(run, corpus, settings, output)
        else:
            recognition.build(run, corpus, settings, photos, output)
    if not work:
        shutil.rmtree(run.folder)
    return figures


def _check(corpus: Corpus, output: Path, settings: object, stages: Sequence[str] | None) -> None:
    if output.exists():
        read_card(output)  # a model replaces only a model, so never the labels or the photos
    if len(corpus.training) < _FEWEST_TO_TRAIN_ON:
        raise UsageError(f"training needs {_FEWEST_TO_TRAIN_ON} labelled families or more")
    if isinstance(settings, recipe.TagRecipe) and settings.effects:
        needed = {"text", *EFFECTS}
        if missing := sorted(needed - set(corpus.names)):
            lacking = ", ".join(missing)
            raise UsageError(f"this preset needs the tags {lacking}: use --preset head")
    if stages is not None and not isinstance(settings, paper.Preset):
        raise UsageError("--stages belongs to the presets paper and small")
    if unknown := set(stages or ()) - set(paper.STAGES):
        raise UsageError(f"there is no stage “{min(unknown)}”: they are {', '.join(paper.STAGES)}")
