"""The `sync` command."""

from collections.abc import Sequence
from typing import Annotated

import typer

from fonttag.hosts import Change, Marks
from fonttag_cli.console import counted, fail, note, out, print_json, safe, short_path
from fonttag_cli.options import JsonOption, ModelOption, open_library
from fonttag_fontmanager import syncing
from fonttag_fontmanager.syncing import SyncResult

FONTS_SHOWN = 4


def sync(
    hosts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[HOST]...",
            help="font-book, typeface, character-map, font-manager, inkscape, fontmatrix, "
            "fontconfig, gimp, xattr (Dolphin and Finder) or a plugin's host. "
            "Without one: all that are present, except typeface and xattr.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the change and write nothing.")
    ] = False,
    remove: Annotated[
        bool, typer.Option("--remove", help="Take fonttag's tags out, and stop updating them.")
    ] = False,
    as_json: JsonOption = False,
    model: ModelOption = None,
) -> None:
    """Write the tags into font managers and other programs, and keep them current."""
    names = [name.lower() for name in hosts or ()]
    library = open_library(model)
    if dry_run:  # it may have to tag fonts first, and the hooks of a scan write
        library.plugins = library.plugins.muted()
    records, failures = [], []
    for result in syncing.sync(library, names, dry_run=dry_run, remove=remove):
        failures.append(result.error is not None)
        if as_json:
            records.append(_record(result))
        if not result.change:
            fail(f"{result.host.name}: {result.error}")
        elif not as_json:
            _show(result, result.change, dry_run, remove)
    if as_json:
        print_json(records)
    if not failures:
        note("There is nothing to remove." if remove else "No host is installed.")
    if any(failures):
        raise typer.Exit(1)


def _show(result: SyncResult, change: Change, dry_run: bool, remove: bool) -> None:
    def amount(marks: Marks) -> str:
        fonts, (one, several) = len(set().union(*marks.values())), result.host.unit
        return f"{counted(len(marks), 'tag')} on {fonts:,} {one if fonts == 1 else several}"

    steps = [
        f"{would if dry_run else did} {amount(marks)}"
        for would, did, marks in (
            ("would write", "wrote", change.added),
            ("would remove", "removed", change.removed),
        )
        if marks
    ]
    if steps:
        summary = ", ".join(steps)
    elif result.changed:
        summary = f"{'would reorder' if dry_run else 'reordered'} {amount(change.ours)}"
    elif change.ours:
        summary = f"up to date, {amount(change.ours)}"
    else:
        summary = "nothing to remove" if remove else "nothing to add for the fonts that it knows"
    lines = [f"in {result.host.whereabouts or short_path(result.place)}"]
    if result.backup:
        lines.append(f"backup: {short_path(result.backup)}")
    for tag in change.tags if dry_run else ():
        for sign, marks in ("+", change.added), ("-", change.removed):
            if tag in marks:
                lines.append(f"{sign} {tag}: {_some(marks[tag])}")
    out.print(f"{safe(result.host.name)}:", end=" ", style="bold")
    out.print("\n  ".join(map(safe, [summary, *lines])), soft_wrap=True)


def _some(fonts: Sequence[str]) -> str:
    shown = ", ".join(font.rpartition("/")[2] or font for font in fonts[:FONTS_SHOWN])
    return f"{shown} and {len(fonts) - FONTS_SHOWN:,} more" if fonts[FONTS_SHOWN:] else shown


def _record(result: SyncResult) -> dict[str, object]:
    return {
        "host": result.host.name,
        "place": result.host.whereabouts or str(result.place),
        "changed": result.changed,
        "added": result.change.added if result.change else {},
        "removed": result.change.removed if result.change else {},
        "backup": result.backup and str(result.backup),
        "error": result.error,
    }
