"""The options that several commands share."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from fonttag import FonttagError, Library
from fonttag_cli.completion import complete_families
from fonttag_cli.console import ProgressBar
from fonttag_cli.shell import with_matches

FontArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="FONT",
        help="A path, or a family with an optional style.",
        autocompletion=complete_families,
    ),
]
FontsArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[FONT]...",
        help="Paths, or families with optional styles. Of several, quote those with spaces.",
        autocompletion=complete_families,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ModelOption = Annotated[
    Path | None,
    typer.Option("--model", metavar="PATH", help="A model file to use instead of the shipped one."),
]


def open_library(model: Path | None = None) -> Library:
    """The user's library. It shows a progress bar whenever it has fonts to tag."""
    return Library(model=model, progress=ProgressBar("Tagging font files"))


def fonts_typed(library: Library, words: list[str] | None) -> list[str]:
    """Each word is a FONT, unless together they are one: Open Sans Bold."""
    with suppress(FonttagError):
        if words and words[1:] and library.locate(" ".join(words)):
            return [" ".join(words)]
    return with_matches(words)
