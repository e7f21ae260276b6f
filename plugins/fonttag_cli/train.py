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


class PresetName(StrEnum):
    HEAD = "head"
    BEST = "best"
    PAPER = "paper"
    SMALL = "small"
    IDENTIFY = "identify"
    IDENTIFY_PAPER = "identify-paper"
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
        typer.Option(metavar="FOLDER", help="More fonts to learn from, without labels."),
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

    training.train(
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
    out.print(f"Wrote {safe(output)}: use it with --model.", soft_wrap=True)
