"""fonttag evaluate"""

from pathlib import Path
from typing import Annotated

import typer

from fonttag_cli.console import ProgressBar, out, print_json
from fonttag_cli.options import JsonOption, ModelOption
from fonttag_cli.train import CorpusArgument, FewestOption, LabelsOption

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
    "pictures": "Pictures",
    "top_1": "Right family first",
    "top_5": "Right family in the first five",
    "right_class": "Best match of the right class",
}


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
        return
    for name, value in figures.items():
        out.print(f"{_MEANINGS[name]:<48}{value:>7{'d' if isinstance(value, int) else '.3f'}}")
