"""fonttag evaluate"""

from pathlib import Path
from typing import Annotated

import typer

from fonttag_cli.console import ProgressBar, print_json
from fonttag_cli.options import JsonOption, ModelOption
from fonttag_cli.train import CorpusArgument, FewestOption, LabelsOption, print_figures


def evaluate(
    corpus: CorpusArgument,
    labels: LabelsOption = None,
    pictures: Annotated[
        Path | None,
        typer.Option(
            metavar="CSV",
            help="Score identify instead, on pictures listed as file and family or class.",
        ),
    ] = None,
    model: ModelOption = None,
    fewest: FewestOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Score a model on a corpus's test families."""
    from fonttag import training

    labelled, progress = training.load_corpus(corpus, labels, fewest), ProgressBar("Reading fonts")
    if pictures:
        figures = training.evaluate_pictures(labelled, pictures, model, progress)
    else:
        figures = training.evaluate_tags(labelled, model, progress)
    if as_json:
        print_json(figures)
    else:
        print_figures(figures)
