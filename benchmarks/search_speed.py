"""Time the searching commands as whole processes, beside the import floor.

The libraries are synthetic. Each figure is the median of several runs, taken in
turns so that a busy machine slows all alike. Time is processor time; Linux only.

    python benchmarks/search_speed.py [--faces 10000 130000]
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

FLOOR = "import numpy, typer, rich.table, rich.console, pluggy, sqlite3, appdirs"
RUNS = 9
FAMILY = "Synthetic 000007"


def measure(command: list[str], home: Path) -> tuple[float, float]:
    """Seconds, and the peak of memory in MB."""
    # The commands keep NumPy to one thread; the floor must not pay for more.
    environment = os.environ | {"FONTTAG_HOME": str(home), "OPENBLAS_NUM_THREADS": "1"}
    # An installed package has its bytecode, and a checkout may not. The first run writes it.
    environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(home / "bytecode")}
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env=environment, **silent)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise SystemExit(f"failed: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faces", type=int, nargs="+", default=[100, 10_000, 130_000])
    options = parser.parse_args()
    fonttag = str(Path(sys.executable).with_name("fonttag"))
    print("| Faces | Command | ms | Times the floor | MB |\n|---|---|---|---|---|")
    for faces in options.faces:
        # A child starts with its parent's peak of memory, so the building is done elsewhere.
        with tempfile.TemporaryDirectory() as folder:
            build = [sys.executable, Path(__file__).with_name("synthetic.py"), folder, str(faces)]
            subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
            home = Path(folder, "library")
            calls = [
                ["suggest", "bold sans"],
                ["suggest", "elegant wedding, not bold", "--lang", "en", "--json"],
                ["similar", FAMILY],
                ["similar", FAMILY, "--tags", "playful"],
                ["show", FAMILY],
                ["tags"],
            ]
            commands = {"import floor": [sys.executable, "-c", FLOOR]}
            commands |= {subprocess.list2cmdline(call): [fonttag, *call] for call in calls}
            runs = [[measure(c, home) for c in commands.values()] for _ in range(RUNS)]
        times = [median(run[at][0] for run in runs) for at in range(len(commands))]
        for name, seconds, (_, memory) in zip(commands, times, runs[-1], strict=True):
            figures = f"{seconds * 1000:.0f} | {seconds / times[0]:.2f} | {memory:.0f}"
            print(f"| {faces:,} | `{name}` | {figures} |")


if __name__ == "__main__":
    main()
