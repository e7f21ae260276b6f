"""`fonttag show`"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

import typer
from rich.table import Table
from rich.text import Text

from fonttag import Face, regular_of
from fonttag_cli.console import out, print_json, safe, short_path
from fonttag_cli.options import FontArgument, JsonOption, ModelOption, open_library

_MOST_TAGS_IN_A_LIST = 8
_MOST_LANGUAGES = 8
_EMBEDDING = {
    "restricted": "not allowed",
    "bitmap": "only its bitmaps",
    "print": "to view and print",
    "editable": "to view, print and edit",
    "installable": "not restricted",
}


def show(
    font: FontArgument,
    snippet: Annotated[
        Literal["css", "latex", "typst"] | None,
        typer.Option(help="Print only the code that selects the face in a document."),
    ] = None,
    as_json: JsonOption = False,
    model: ModelOption = None,
) -> None:
    """Show a font's tags and facts."""
    name = " ".join(font)
    catalog, rows = open_library(model).locate(name)
    faces = catalog.faces(rows, prefer=[name])
    if as_json:
        print_json([face.to_json() for face in faces])
        return
    regular = regular_of(faces)
    if snippet:
        from fonttag import snippet as write_snippet

        print(write_snippet(regular, snippet, catalog))
        return
    kinds = {tag.name: tag.kind or "other" for tag in catalog.tags.values()}
    out.print(safe(regular.name), style="bold")
    out.print(_grid([*_tags_by_kind(regular, kinds), *_facts(regular)]))
    for number, path in enumerate(regular.paths):
        out.print(
            Text.assemble(("  also   " if number else "  file   ", "dim"), "   ", short_path(path)),
            soft_wrap=True,
        )
    if len(faces) > 1:
        out.print(f"\nAll {len(faces)} faces", style="bold")
        out.print(_grid(_list(faces)))


def _tags_by_kind(face: Face, kinds: Mapping[str, str]) -> list[tuple[str, str]]:
    groups: dict[str, list[str]] = {kind: [] for kind in ["added", "removed", *kinds.values()]}
    for tag, given in face.labels.items():
        groups["added" if given else "removed"].append(tag)
    for tag in face.own_tags:
        if tag not in face.labels:
            groups[kinds[tag]].append(f"{tag}\N{NO-BREAK SPACE}{face.tags[tag]:.0%}")
    return [(kind, ", ".join(tags)) for kind, tags in groups.items() if tags]


def _facts(face: Face) -> list[tuple[str, str]]:
    says = f"weight {face.weight:g}, width {face.width:g}%{', italic' if face.italic else ''}"
    facts = {
        "declares": says,
        "axes": _axes(face),
        "variable": " ".join(f"{t}={a.minimum:g}..{a.maximum:g}" for t, a in face.ranges.items()),
        "letters": "" if face.script == "Latn" else face.script,
        "features": " ".join(face.features),
        "figures": "tabular by default" if face.tabular else "",
        "writes": _languages(face.languages),
        "called": ", ".join(n for n in face.other_names if not n.startswith(face.family)),
        "designer": face.designer,
        "foundry": face.foundry,
        "version": face.version,
        "licence": _licence(face),
        "embedding": _EMBEDDING.get(face.embedding, ""),
        "index": str(face.index or ""),
    }
    return [(name, value) for name, value in facts.items() if value]


def _languages(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LANGUAGES
    return ", ".join(names[:_MOST_LANGUAGES]) + (f" and {more} more" if more > 0 else "")


def _licence(face: Face) -> str:
    if face.licence.open:
        return f"{face.licence} (open)"
    return f"the font says: {face.licence}" if str(face.licence) else "not stated in the font"


def _list(faces: Sequence[Face]) -> list[tuple[str, str]]:
    one_family = len({face.family for face in faces}) == 1
    names = [face.style if one_family else face.name for face in faces]
    return [
        (
            f"{name} {_axes(face)}" if names.count(name) > 1 else name,
            ", ".join(face.own_tags[:_MOST_TAGS_IN_A_LIST]),
        )
        for name, face in zip(names, faces, strict=True)
    ]


def _axes(face: Face) -> str:
    return " ".join(f"{axis}={at:g}" for axis, at in face.axes.items())


def _grid(rows: Sequence[tuple[str, str]]) -> Table:
    grid = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    grid.add_column(style="dim", min_width=8, overflow="fold")
    grid.add_column(overflow="fold")
    for name, value in rows:
        grid.add_row(safe(name), safe(value))
    return grid
