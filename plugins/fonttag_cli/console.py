"""Printing. Results go to stdout and all else to stderr; text from outside stays text."""

from __future__ import annotations

import json
import logging
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

if TYPE_CHECKING:
    import rich.progress

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PIPED_PROGRESS_FROM = 200

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def safe(text: object) -> str:
    """The text on one line, with escape characters and undecodable bytes spelled out."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], str(text))


def short_path(path: Path) -> str:
    """A path fit to print, with ~ for the home folder."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - never raises
    is_inside = path.is_relative_to(home) and home != home.parent
    return safe("~" / path.relative_to(home) if is_inside else path)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def note(message: str) -> None:
    err.print(safe(message), soft_wrap=True)


def warn(message: str) -> None:
    err.print(f"warning: {safe(message)}", style="yellow", soft_wrap=True)


def fail(message: str) -> None:
    err.print(f"error: {safe(message)}", style="red", soft_wrap=True)


class WarningHandler(logging.Handler):
    """Prints what the engine and the plugins log to the `fonttag` logger."""

    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


class ProgressBar:
    """A progress callback. The bar shows from the first call until the work is done."""

    def __init__(self, description: str) -> None:
        self._description = description
        self._bar: rich.progress.Progress | None = None
        self._tenths = -1

    def __call__(self, done: int, total: int) -> None:
        if done >= total:
            self.close()
        elif sys.stderr.isatty():
            self._bar = self._bar or self._start()
            self._bar.update(self._bar.task_ids[0], completed=done, total=total)
        elif total >= _PIPED_PROGRESS_FROM and (tenths := 10 * done // total) != self._tenths:
            self._tenths = tenths
            note(f"{self._description}: {done:,} of {total:,}")

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._tenths = None, -1

    def _start(self) -> rich.progress.Progress:
        import atexit

        from rich import progress

        columns = progress.BarColumn(), progress.MofNCompleteColumn()
        left = progress.TimeRemainingColumn(compact=True), "left"
        bar = progress.Progress(self._description, *columns, *left, console=err, transient=True)
        bar.add_task("")
        bar.start()
        atexit.register(bar.stop)  # gives the cursor back after Ctrl-C
        return bar
