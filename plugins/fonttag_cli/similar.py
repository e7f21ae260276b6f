"""fonttag similar"""

from typing import Annotated

import typer

from fonttag_cli.completion import complete_families
from fonttag_cli.console import note
from fonttag_cli.options import open_library
from fonttag_cli.search_options import SearchOptions, WordsArgument, search_command

FontArgument = Annotated[
    str,
    typer.Argument(
        help="A font file, or a family with an optional style.",
        autocompletion=complete_families,
    ),
]


@search_command
def similar(font: FontArgument, words: WordsArgument = None, *, options: SearchOptions) -> None:
    """Rank other families by how much they look like a font.

    For a well-known font that you lack, its stand-ins come first: fonttag similar Calibri

    Words steer the likeness: fonttag similar "Noto Sans" --tags "more playful"
    """
    query = options.query(words)
    results = open_library(options.model).similar(font, query)
    title = f"Like {results.like.name if results.like else font}"
    note(title)
    options.report(f"{title}: {query.words}" if query.words else title, results)
