"""`fonttag label`"""

from typing import Annotated

import typer

from fonttag import Face
from fonttag_cli.completion import complete_tags
from fonttag_cli.console import print_json, safe
from fonttag_cli.options import FontArgument, JsonOption, ModelOption, open_library


def _tag_option(purpose: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        metavar="TAG", help=purpose, autocompletion=complete_tags
    )
    return option


def label(
    font: FontArgument,
    add: Annotated[list[str] | None, _tag_option("Give it this tag, old or new.")] = None,
    remove: Annotated[list[str] | None, _tag_option("Say that it lacks this tag.")] = None,
    reset: Annotated[list[str] | None, _tag_option("Leave this tag to the model again.")] = None,
    as_json: JsonOption = False,
    model: ModelOption = None,
) -> None:
    """Give a font your own tags, or correct the model's.

    A family without a style means all its styles.

    Give a new tag to three fonts, and searching for it finds others like them.
    """
    faces = open_library(model).label(" ".join(font), add or (), remove or (), reset or ())
    if as_json:
        print_json([face.to_json() for face in faces])
    else:
        print("\n".join(safe(f"{face.name}: {_labels(face)}") for face in faces))


def _labels(face: Face) -> str:
    labels = [tag if given else f"not {tag}" for tag, given in face.labels.items()]
    return ", ".join(labels) or "no labels"
