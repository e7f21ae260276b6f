"""fonttag pair"""

from typing import Annotated, Literal

import typer

from fonttag_cli.console import note
from fonttag_cli.options import open_library
from fonttag_cli.search_options import SearchOptions, WordsArgument, search_command
from fonttag_cli.similar import FontArgument

RoleOption = Annotated[
    Literal["heading", "body"] | None,
    typer.Option(help="What FONT is. By default its look decides.", show_default=False),
]


@search_command
def pair(
    font: FontArgument,
    words: WordsArgument = None,
    role: RoleOption = None,
    *,
    options: SearchOptions,
) -> None:
    """Rank body fonts for a heading font, or headings for a body font.

    Words steer the choice: fonttag pair "Playfair Display" --role heading --tags sans
    """
    query = options.query(words)
    results = open_library(options.model).pair(font, query, role=role)
    note(results.title)
    options.report(f"{results.title}: {query.words}" if query.words else results.title, results)
