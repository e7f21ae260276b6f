"""`fonttag export` and `fonttag import`"""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from fonttag import ExportFormat, UsageError, check_output
from fonttag.paths import replacing
from fonttag_cli.console import counted, print_json
from fonttag_cli.options import JsonOption, ModelOption, open_library


def export(
    format: Annotated[
        ExportFormat | None,
        typer.Option(case_sensitive=False, help="JSON, unless the output file ends in .csv."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
    labels: Annotated[
        bool,
        typer.Option("--labels", help="Only labels and collections, also of absent fonts."),
    ] = False,
    as_json: JsonOption = False,
    model: ModelOption = None,
) -> None:
    """Write out every face with its tags, your labels and your collections."""
    if as_json and format == "csv":
        raise UsageError("choose one of --json and --format csv")
    library = open_library(model)
    if output is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Windows' programs take CSV without a byte-order mark to be in a code page.
            marked = format == "csv" and sys.platform == "win32" and not sys.stdout.isatty()
            sys.stdout.reconfigure(encoding="utf-8-sig" if marked else "utf-8", newline="")
        library.export(sys.stdout, format or "json", labels)
        return
    target = check_output(output, [model], [".json", ".csv"])
    format = format or ("csv" if output.suffix.lower() == ".csv" and not as_json else "json")
    with replacing(target) as file:
        # Excel takes a CSV file for UTF-8 only if it begins with a byte-order mark.
        text = io.TextIOWrapper(file, "utf-8-sig" if format == "csv" else "utf-8", newline="")
        library.export(text, format, labels)
        text.detach()


def import_labels(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="JSON or CSV, as from `export`; - for standard input."),
    ],
    as_json: JsonOption = False,
    model: ModelOption = None,
) -> None:
    """Add the labels and collections in a file to yours. If a row is bad, nothing changes."""
    report = open_library(model).import_labels(file)
    if as_json:
        print_json({key: it for key, it in vars(report).items() if it or key != "collections"})
        return
    what = counted(report.labels, "label")
    if report.collections:
        what += f" and {counted(len(report.collections), 'collection')}"
    print(f"Imported {what} for {counted(report.fonts, 'face')}.")
    if report.waiting:
        print(f"Not in the library yet: {report.waiting:,}. They get their labels when scanned.")
