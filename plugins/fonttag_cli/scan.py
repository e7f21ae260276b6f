"""`fonttag scan`"""

import json
from typing import Annotated

import typer

from fonttag import ScanReport, UsageError
from fonttag_cli.console import counted, note, print_json, short_path, warn
from fonttag_cli.options import JsonOption, ModelOption, open_library
from fonttag_cli.shell import with_matches

_MOST_SKIPPED_SHOWN = 20


def scan(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Font files, and folders to search through."),
    ] = None,
    forget: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="Drop a folder or file. Its labels are kept."),
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Keep running, and tag fonts as they arrive.")
    ] = False,
    as_json: JsonOption = False,
    model: ModelOption = None,
) -> None:
    """Tag fonts and remember where they are.

    With no path it scans the installed fonts and every remembered folder.
    """
    library, paths, forget = open_library(model), with_matches(paths), with_matches(forget)
    if forget and (paths or watch):
        raise UsageError("--forget goes alone: repeat it for each path to forget")
    if watch:
        for number, report in enumerate(library.watch(*paths)):
            print(json.dumps(report.to_json()) if as_json else _summary(report), flush=True)
            _warn_of(report)
            if number == 0:
                note("Watching for changes; Ctrl-C stops.")
        return
    report = library.forget(*forget) if forget else library.scan(*paths)
    if as_json:
        print_json(report.to_json())
    else:
        _warn_of(report)
        print(f"Forgot {counted(report.removed, 'face')}." if forget else _summary(report))


def _summary(report: ScanReport) -> str:
    counts = f"{report.unchanged:,} unchanged, {report.removed:,} removed"
    skipped = f"; {counted(len(report.skipped), 'file')} skipped" if report.skipped else ""
    return f"{counted(report.added, 'face')} added, {counts}{skipped}."


def _warn_of(report: ScanReport) -> None:
    for skipped in report.skipped[:_MOST_SKIPPED_SHOWN]:
        warn(f"skipped {short_path(skipped.path)}: {skipped.reason}")
    if (more := len(report.skipped) - _MOST_SKIPPED_SHOWN) > 0:
        warn(f"skipped {more:,} more; --json lists them all")
    for place in report.away:
        warn(f"{short_path(place)} is away, so its fonts are hidden; --forget drops it")
    if report.lost:
        warn(report.lost_warning())
