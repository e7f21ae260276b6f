"""Cold scans and rescans of real fonts, beside fc-scan and the paper's network."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from timing.processes import COMMAND, FLOOR, measure, medians
from timing.table import memory_verdict, print_beside_floor, print_row, verdict

TIMES_THE_PAPER = 200
MOST_MEGABYTES = 1500
REPEATS = 7


def time_scans(corpus: Path, full_size: list[Path], paper_seconds: float) -> None:
    corpus_rate = _time_folder(corpus, "corpus", paper_seconds, None)
    for path in full_size:
        _time_folder(path, f"`{path.name}`", paper_seconds, corpus_rate)


def _time_folder(path: Path, name: str, paper_seconds: float, corpus_rate: float | None) -> float:
    """Gives the faces a second."""
    scan = [*COMMAND, "scan", path, "--json"]
    with TemporaryDirectory() as folder:
        home = Path(folder)
        listing = measure(["fc-scan", "-f", "", path], home)  # also fills the page cache
        cold = measure(scan, home)
        rescan, floor = medians([scan, FLOOR], home, REPEATS)
    faces = json.loads(cold.out)["added"]
    rate = faces / cold.seconds
    if corpus_rate:
        speed = verdict("half the corpus's rate", rate >= corpus_rate / 2)
    else:
        speed = verdict(f"{TIMES_THE_PAPER} × paper", rate * paper_seconds >= TIMES_THE_PAPER)
    compared = f"{rate:.0f} faces/s, {rate * paper_seconds:.0f} × paper"
    targets = f"{speed}; {memory_verdict(cold, MOST_MEGABYTES)}"
    print_row(faces, f"`fc-scan`, {name}", listing, f"{faces / listing.seconds:,.0f} faces/s")
    print_row(faces, f"Cold `scan`, {name}", cold, compared, targets)
    print_beside_floor(faces, f"Rescan, {name}", rescan, floor, 0 if corpus_rate else 3)
    return rate
