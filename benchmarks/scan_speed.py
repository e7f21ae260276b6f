"""Time a cold scan and a rescan, beside fc-scan and the import floor.

    python benchmarks/scan_speed.py FOLDER... [--model PATH]

Memory is the peak of the resident sizes of all the scan's processes together.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

COMMAND = [sys.executable, "-m", "fonttag_cli"]
FLOOR = "import numpy, typer, rich.table, rich.console, pluggy, sqlite3, appdirs"
REPEATS = 7


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    out: str
    err: str


def measure(command: list[str | Path], home: Path, timeout: float = 3600) -> Run:
    environment, peak = os.environ | {"FONTTAG_HOME": str(home)}, 0
    started, before = time.monotonic(), os.times()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with psutil.Popen(command, env=environment, text=True, **pipes) as process:
        while True:
            with suppress(subprocess.TimeoutExpired):
                out, err = process.communicate(timeout=0.2)
                break
            if time.monotonic() > started + timeout:
                process.kill()
                sys.exit(f"hang: {command}")
            with suppress(psutil.Error):
                family = [process, *process.children()]
                peak = max(peak, sum(each.memory_info().rss for each in family))
    if process.returncode:
        sys.exit(f"exit {process.returncode}: {command}\n{err}")
    cpu_seconds = sum(os.times()[2:4]) - sum(before[2:4])
    return Run(time.monotonic() - started, cpu_seconds, peak / 1e6, out, err)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--model")
    options = parser.parse_args()
    scan = [*COMMAND, "scan", "--json", *options.folders]
    scan += ["--model", options.model] if options.model else []
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        cold = measure(scan, home)
        pairs = [
            (measure(scan, home), measure([sys.executable, "-c", FLOOR], home))
            for _ in range(REPEATS)
        ]
        faces = json.loads(cold.out)["added"]
        print(f"cold scan  {faces:,} faces in {cold.seconds:.1f} s: {faces / cold.seconds:.0f}/s")
        print(f"           {1000 * cold.cpu_seconds / faces:.1f} ms of CPU a face")
        print(f"           {cold.megabytes:.0f} MB")
        for unit in ("seconds", "cpu_seconds"):
            rescan, floor = (median(getattr(pair[n], unit) for pair in pairs) for n in (0, 1))
            print(f"rescan     {rescan:.2f} {unit}: {rescan / floor:.1f} times the import floor")
        if shutil.which("fc-scan"):
            baseline = measure(["fc-scan", "-f", "", *options.folders], home)
            print(f"fc-scan    {baseline.seconds:.1f} s")


if __name__ == "__main__":
    main()
