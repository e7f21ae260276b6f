"""fonttag train"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fonttag_cli.console import ProgressBar, out, safe

CorpusArgument = Annotated[
    Path, typer.Argument(help="A corpus, or any folder of fonts together with --labels.")
]
LabelsOption = Annotated[
    Path | None, typer.Option(metavar="CSV", help="A file with the columns family and tag.")
]
FewestOption = Annotated[
    int, typer.Option("--min-families", min=1, help="Leave out tags that fewer families have.")
]

_MEANINGS = {
    "families": "Families",
    "tags": "Frequent (benchmark) tags",
    "single_map": "Frequent tags, mAP",
    "single_ndcg": "Frequent tags, nDCG",
    "pairs_map": "Pairs of them, mAP",
    "pairs_ndcg": "Pairs of them, nDCG",
    "multi_map": "Two to five of them, mAP",
    "multi_ndcg": "Two to five of them, nDCG",
    "all_map": "All tags, mAP",
    "all_ndcg": "All tags, nDCG",
    "best_of_three_accuracy": "Best of three, accuracy",
    "best_of_three_rank": "Best of three, average rank",
    "calibration_error": "Calibration error over 0.2, frequent tags",
    "calibration_error_all": "Calibration error over 0.2, all tags",
    "latin_map": "Families with another script, mAP from Latin",
    "non_latin_map": "Families with another script, mAP from that",
    "bold_above_regular": "Bold faces that score above their regular",
    "italic_above_regular": "Italic faces that score above their regular",
    "bold_sans_of_20": "Right among the first 20 for “bold sans”",
    "likeliest_class": "Likeliest class is right",
    "likeliest_genre": "Likeliest sans or serif genre is right",
    "files": "Font files",
    "signs": "Fonts of signs among them",
    "signs_missed": "Fonts of signs taken for letters",
    "letters_called_signs": "Fonts of letters taken for signs",
    "signs_in_first_ten": "Fonts of signs in the first ten for some tag",
    "words_with_signs": "Tags with such a font in the first ten",
    "pictures": "Pictures",
    "top_1": "Right family first",
    "top_5": "Right family in the first five",
    "right_class": "Best match of the right class",
}
_HEADINGS = {
    "folds": "Four folds of the train split",
    "test": "The test split, by a model that has not learned from it",
    "check": "Debian's fonts that no model has learned from",
}


class PresetName(StrEnum):
    HEAD = "head"
    BEST = "best"
    PAPER = "paper"
    SMALL = "small"
    IDENTIFY = "identify"
    IDENTIFY_PAPER = "identify-paper"
    READ = "read"
    WORDS = "words"


def train(
    corpus: CorpusArgument,
    labels: LabelsOption = None,
    output: Annotated[
        Path, typer.Option("--output", "--out", "-o", help="The model file to write.")
    ] = Path("model.pt"),
    preset: Annotated[
        PresetName, typer.Option(help="What to train; see docs/training.md.")
    ] = PresetName.HEAD,
    stages: Annotated[
        str | None,
        typer.Option(help="For paper and small: some of tags,gan,attention,retrieval."),
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(min=1, help="Steps of each training loop, in place of the preset's."),
    ] = None,
    extra: Annotated[
        list[Path] | None,
        typer.Option(metavar="FOLDER", help="More fonts to learn from; see docs/training.md."),
    ] = None,
    photos: Annotated[
        Path | None, typer.Option(metavar="ZIP", help="Real pictures of words, for identify-paper.")
    ] = None,
    dictionary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="More English words, for the preset words.")
    ] = None,
    work: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="For checkpoints. Default: beside the model file."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
    fewest: FewestOption = 10,
) -> None:
    """Train a model. A run that was stopped goes on from its last checkpoint."""
    from fonttag import training

    bars: dict[str, ProgressBar] = {}

    def report(stage: str, done: int, total: int) -> None:
        bars.setdefault(stage, ProgressBar(stage))(done, total)

    if preset == PresetName.WORDS:
        described = training.load_corpus(corpus, labels, fewest)
        table = output.with_suffix(".bin")
        training.train_words(
            described, table, corpus / "descriptions.csv", dictionary, work, report
        )
        out.print(f"Wrote {safe(table)}: see docs/sentences.md.", soft_wrap=True)
        return

    figures = training.train(
        training.load_corpus(corpus, labels, fewest),
        output,
        preset.value,
        stages=stages.split(",") if stages is not None else None,
        steps=steps,
        extra=extra or (),
        photos=photos,
        work=work,
        seed=seed,
        report=report,
    )
    for name, each in figures.items():
        out.print(_HEADINGS[name], style="bold")
        print_figures(each)
    use = "it belongs at models/read.pt" if preset == PresetName.READ else "use it with --model"
    out.print(f"Wrote {safe(output)}: {use}.", soft_wrap=True)


def print_figures(figures: dict[str, float]) -> None:
    for name, value in figures.items():
        out.print(f"{_MEANINGS[name]:<48}{value:>7{'d' if isinstance(value, int) else '.3f'}}")
