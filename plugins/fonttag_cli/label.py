"""`fonttag label`"""

from collections.abc import Iterable, Mapping
from typing import Annotated

import typer

from fonttag import Library, UsageError
from fonttag_cli.completion import complete_families, complete_tags
from fonttag_cli.console import note, print_json, safe
from fonttag_cli.options import JsonOption, ModelOption, open_library


def _tag_option(purpose: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        metavar="TAG", help=purpose, autocompletion=complete_tags
    )
    return option


def label(
    font: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FONT",
            help="A path, or a family with an optional style.",
            autocompletion=complete_families,
        ),
    ] = None,
    add: Annotated[list[str] | None, _tag_option("Give it this tag, old or new.")] = None,
    remove: Annotated[list[str] | None, _tag_option("Say that it lacks this tag.")] = None,
    reset: Annotated[list[str] | None, _tag_option("Leave this tag to the model again.")] = None,
    lost: Annotated[
        bool, typer.Option("--lost", help="List the labels that have lost their font.")
    ] = False,
    old: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="OLD", help="Give it the lost labels of this name or number."
        ),
    ] = None,
    as_json: JsonOption = False,
    model: ModelOption = None,
) -> None:
    """Give a font your own tags, or correct the model's.

    A family without a style means all its styles.

    Give a new tag to three fonts, and searching for it finds others like them.
    """
    library, name, changes = open_library(model), " ".join(font or ()), add or remove or reset
    if lost:
        if font or changes or old is not None:
            raise UsageError("--lost goes alone")
        _list_lost(library, as_json)
        return
    if not font:
        raise UsageError("name a font: a path, or a family with an optional style")
    if old is None:
        faces = library.label(name, add or (), remove or (), reset or ())
    elif changes:
        raise UsageError("--from does not go with --add, --remove or --reset")
    else:
        faces = library.hand_over_labels(old, name)
    if as_json:
        print_json([face.to_json() for face in faces])
    else:
        print("\n".join(safe(f"{face.name}: {_listed(face.labels)}") for face in faces))


def _list_lost(library: Library, as_json: bool) -> None:
    lost = library.lost_labels()
    if as_json:
        print_json([each.to_json() for each in lost])
        return
    for each in lost:
        print(safe(f"{each.number}  {each.name}: {_listed(each.labels, each.collections)}"))
    hint = "`fonttag label FONT --from OLD` hands them on; OLD is a name or a number."
    note(hint if lost else "No labels have lost their font.")


def _listed(labels: Mapping[str, bool], collections: Iterable[str] = ()) -> str:
    words = [tag if given else f"not {tag}" for tag, given in labels.items()]
    words += [f"in the collection {name}" for name in collections]
    return ", ".join(words) or "no labels"
