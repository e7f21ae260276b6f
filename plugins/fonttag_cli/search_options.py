"""The options that `suggest` and `similar` share, and what both do with their results."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Option

from fonttag import Query, Results, UsageError
from fonttag_cli.completion import complete_words
from fonttag_cli.console import err, note, out, print_json, safe, short_path
from fonttag_cli.display import match_json, show_matches
from fonttag_cli.options import JsonOption, ModelOption, open_library

WordsArgument = Annotated[
    list[str] | None,
    typer.Argument(
        help="Tags, everyday words and fonts: wedding, bold sans, serif -italic, Calibri.",
        autocompletion=complete_words,
        show_default=False,
    ),
]
_NEXT_STEPS = '\nNext: --text "Your words", --sheet out.html, --pick 2 --snippet css|latex|typst'
_FILTERS, _OUTPUT = "Only fonts that", "Output"


def _option(name: str, text: str, metavar: str | None = None, panel: str = _OUTPUT) -> Any:
    names = name.split(", ")
    return Option(*names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


@dataclass(frozen=True)
class SearchOptions:
    tags: Annotated[
        list[str] | None,
        Option(metavar="WORDS", help="The words, as one string.", autocompletion=complete_words),
    ] = None
    text: Annotated[
        str | None, _option("--text", "can write this. Samples show it.", "TEXT", _FILTERS)
    ] = None
    lang: Annotated[
        str | None, _option("--lang", "have a language's letters: hu, Polish.", "LANG", _FILTERS)
    ] = None
    within: Annotated[list[Path] | None, _option("--in", "lie under this.", "PATH", _FILTERS)] = (
        None
    )
    variable: Annotated[
        bool | None, _option("--variable/--static", "are variable, or are not.", panel=_FILTERS)
    ] = None
    features: Annotated[
        list[str] | None,
        _option("--feature", "have an OpenType feature: smcp, tabular.", "NAME", _FILTERS),
    ] = None
    name: Annotated[
        str | None, _option("--name", "have this in their family's name.", "WORDS", _FILTERS)
    ] = None
    designer: Annotated[
        str | None, _option("--designer", "name this designer.", "WORDS", _FILTERS)
    ] = None
    foundry: Annotated[
        str | None, _option("--foundry", "name this foundry.", "WORDS", _FILTERS)
    ] = None
    licence: Annotated[
        str | None, _option("--licence, --license", "have a licence: open, OFL.", "NAME", _FILTERS)
    ] = None
    embedding: Annotated[
        Literal["print", "editable", "installable"] | None,
        _option("--embedding", "may be embedded: print, editable, installable.", "RIGHT", _FILTERS),
    ] = None
    collection: Annotated[
        str | None, _option("--collection", "are in this collection.", "NAME", _FILTERS)
    ] = None
    limit: Annotated[int | None, _option("--limit", "How many to list: 10 or --all.", "N")] = None
    all: Annotated[bool, _option("--all", "Rank every font, however weak.")] = False
    faces: Annotated[bool, _option("--faces", "Every face, not one for each family.")] = False
    sheet: Annotated[
        Path | None, _option("--sheet", "Draw the results in an .html or .png file.", "FILE")
    ] = None
    snippet: Annotated[
        Literal["css", "latex", "typst"] | None,
        _option("--snippet", "Print the lines that use the first result, or the --pick."),
    ] = None
    pick: Annotated[int | None, _option("--pick", "Only the result with this number.", "N")] = None
    samples: Annotated[bool, _option(" /--no-samples", "Draw no samples in the terminal.")] = True
    json: JsonOption = False
    model: ModelOption = None

    def query(self, words: list[str] | None) -> Query:
        """Raises UsageError for options that do not go together, before any long work."""
        if unknown := [word for word in words or () if word.startswith("--")]:
            raise UsageError(f"there is no option {unknown[0]}: see --help")
        if self.snippet and self.json:
            raise UsageError("choose one of --snippet and --json")
        if self.pick is not None and self.pick < 1:
            raise UsageError(f"--pick counts from 1, not {self.pick}")
        if self.sheet:
            from fonttag import check_sheet_path

            check_sheet_path(self.sheet, [self.model])
        return Query(
            words=" ".join([*(self.tags or ()), *(words or ())]),
            text=self.text,
            lang=self.lang,
            within=self.within or (),
            variable=self.variable,
            features=self.features or (),
            name=self.name,
            designer=self.designer,
            foundry=self.foundry,
            licence=self.licence,
            embedding=self.embedding,
            collection=self.collection,
            limit=self.pick if self.limit is None else self.limit,
            all=self.all,
            faces=self.faces,
        )

    def report(self, title: str, results: Results) -> None:
        if reading := safe(results.reading):
            err.print(f"Read as: {reading}", soft_wrap=not err.is_terminal)
        matches = list(results)
        if number := self.pick or (1 if self.snippet else None):
            if number > len(matches):
                cause = " ".join(results.notes) or f"the search has {len(matches)}"
                raise UsageError(f"there is no result {number}: {cause}")
            matches = [matches[number - 1]]
        if self.sheet:
            from fonttag import Section, write_sheet

            write_sheet(self.sheet, [Section(title, matches, results.preview, notes=results.notes)])
        if self.json:
            print_json([match_json(match, results.reading.tags) for match in matches])
        elif self.snippet:
            from fonttag import snippet

            catalog = open_library(self.model).catalog(update=False)
            print(snippet(matches[0], self.snippet, catalog, results))
        else:
            show_matches(matches, results.preview, samples=self.samples and not self.sheet)
        for line in (*results.notes, *results.warnings):
            err.print(safe(line), style="yellow", soft_wrap=not err.is_terminal)
        if self.sheet:
            note(f"Wrote {short_path(self.sheet)}")
        elif matches and out.is_terminal and not (self.json or self.snippet):
            err.print(_NEXT_STEPS, style="dim")


def search_command(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a function's last parameter, a SearchOptions, into those options of its command."""
    own = list(inspect.signature(command).parameters.values())[:-1]
    context = inspect.Parameter("context", own[0].kind, annotation=typer.Context)
    parameters = [context, *own, *inspect.signature(SearchOptions).parameters.values()]

    def call(context: typer.Context, **values: Any) -> None:
        if "-h" in [values.get("font"), *(values["words"] or ())]:
            print(context.get_help())
            return
        arguments = [values.pop(parameter.name) for parameter in own]
        command(*arguments, options=SearchOptions(**values))

    call.__doc__ = command.__doc__
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(call).update(
        __signature__=inspect.Signature(parameters),
        # In `serif -thin` the minus negates, and -h must not be found inside it.
        context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]},
    )
    return call
