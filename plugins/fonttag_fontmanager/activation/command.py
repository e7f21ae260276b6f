"""The `activate` and `deactivate` commands."""

from collections.abc import Sequence
from typing import Annotated

import typer

from fonttag import Face, Library, UsageError
from fonttag_cli.console import fail, note, print_json, safe
from fonttag_cli.options import FontsArgument, JsonOption, ModelOption, fonts_typed, open_library
from fonttag_fontmanager.activation import switching
from fonttag_fontmanager.activation.switching import Outcome

CollectionOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="The fonts of this collection.")
]

_WORDS = {
    "installed": "installed, and left as it is",
    "still needed": "still active, by itself or with another collection",
}


def activate(
    fonts: FontsArgument = None,
    collection: CollectionOption = None,
    listing: Annotated[bool, typer.Option("--list", help="List what is active.")] = False,
    as_json: JsonOption = False,
    model: ModelOption = None,
) -> None:
    """Make fonts usable in your other programs, also from zips and web fonts."""
    _check_one(fonts, collection, listing, "--list")
    library = open_library(model)
    if listing:
        outcomes = switching.all_active(library)
    elif collection is not None:
        outcomes = switching.activate_collection(library, collection)
    else:
        faces = [face for font in fonts_typed(library, fonts) for face in _faces(library, font)]
        outcomes = switching.activate(library, faces)
    _report(outcomes, as_json, "active" if listing else None)


def deactivate(
    fonts: FontsArgument = None,
    collection: CollectionOption = None,
    everything: Annotated[bool, typer.Option("--all", help="All that is active.")] = False,
    as_json: JsonOption = False,
    model: ModelOption = None,
) -> None:
    """Undo `activate`. Fonts that you have installed yourself stay."""
    _check_one(fonts, collection, everything, "--all")
    library = open_library(model)
    if collection is None:
        _report(switching.deactivate(library, fonts_typed(library, fonts) or None), as_json)
    else:
        _report(switching.deactivate_collection(library, collection), as_json)


def _check_one(fonts: list[str] | None, collection: str | None, flag: bool, option: str) -> None:
    if bool(fonts) + (collection is not None) + flag != 1:
        raise UsageError(f"name fonts, or give one of --collection NAME and {option}")


def _faces(library: Library, font: str) -> list[Face]:
    faces = library.show(font)
    paths = list(dict.fromkeys(str(face.path) for face in faces))
    if paths[1:] and len({face.name for face in faces}) < len(faces):
        raise UsageError(
            f'"{font}" has different fonts of one name: name one of {", ".join(paths)}'
        )
    return faces


def _report(outcomes: Sequence[Outcome], as_json: bool, word: str | None = None) -> None:
    if as_json:
        print_json([outcome.to_json() for outcome in outcomes])
    elif not outcomes:
        note("No font is active." if word else "There is nothing to do.")
    for outcome in outcomes:
        first, *rest = outcome.names
        name = f"{first} and {len(rest):,} more" if rest else first
        if outcome.error:
            fail(f"{name}, {outcome.path}: {outcome.error}")
        elif not as_json:
            print(safe(f"{name}: {word or _WORDS.get(outcome.state, outcome.state)}"))
    if any(outcome.error for outcome in outcomes):
        raise typer.Exit(1)
