"""Run a command as a user would, and take its time and memory. Linux only.

A child starts with its parent's peak of memory, so a process that measures must stay small.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from threading import Event, Thread
from typing import NamedTuple

import psutil

Command = list[str | Path]

COMMAND: Command = [Path(sys.executable).with_name("fonttag")]
FLOOR: Command = [
    *(sys.executable, "-c"),
    "import numpy, typer, rich.table, rich.console, pluggy, sqlite3, appdirs",
]
BENCHMARKS = Path(__file__).parent.parent
_SAMPLE_SECONDS = 0.25


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the resident sizes of the process and its workers together."""
    out: str = ""
    err: str = ""


def measure(command: Command, home: Path, timeout: float = 3600) -> Run:
    # An installed package has its bytecode, so a checkout must be allowed to write its own.
    environment = os.environ | {"FONTTAG_HOME": str(home), "PYTHONDONTWRITEBYTECODE": ""}
    ended, sizes = Event(), []

    def sample() -> None:
        while not ended.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):
                if time.monotonic() > started + timeout:
                    process.kill()
                sizes.append(sum(each.memory_info().rss for each in (process, *process.children())))

    with TemporaryFile("w+") as out, TemporaryFile("w+") as err:
        started = time.monotonic()
        process = psutil.Popen(command, env=environment, stdout=out, stderr=err)
        Thread(target=sample, daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - started
        ended.set()
        out.seek(0)
        err.seek(0)
        if status:
            ending = "hang" if seconds > timeout else f"exit {os.waitstatus_to_exitcode(status)}"
            sys.exit(f"{ending}: {command}\n{err.read()}")
        peak = max([usage.ru_maxrss * 1024, *sizes])
        return Run(seconds, usage.ru_utime + usage.ru_stime, peak / 1e6, out.read(), err.read())


def medians(commands: list[Command], home: Path, repeats: int) -> list[Run]:
    """The commands take turns, so that a busy moment slows them all alike."""
    rounds = [[measure(command, home)[:3] for command in commands] for _ in range(repeats)]
    return [Run(*map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]


def run_module(name: str, *arguments: object, quiet: bool = False) -> None:
    """For the parts that need much memory, or imports of their own."""
    command = [sys.executable, "-m", name, *map(str, arguments)]
    stdout = subprocess.DEVNULL if quiet else None
    subprocess.run(command, cwd=BENCHMARKS, check=True, stdout=stdout)
