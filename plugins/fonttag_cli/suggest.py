"""fonttag suggest"""

from fonttag_cli.options import open_library
from fonttag_cli.search_options import SearchOptions, WordsArgument, search_command


@search_command
def suggest(words: WordsArgument = None, *, options: SearchOptions) -> None:
    """Rank your fonts for tags or everyday words.

    Try: fonttag suggest elegant wedding --lang hu --text "Anna és Gergő"
    """
    query = options.query(words)
    options.report(query.words or "Fonts", open_library(options.model).suggest(query))
