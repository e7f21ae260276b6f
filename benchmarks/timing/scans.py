"""Cold scans and rescans of real fonts, beside fc-scan and the paper's network."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from timing.processes import COMMAND, FLOOR, measure, medians
from timing.table import memory_verdict, print_beside_floor, print_row, verdict

TIMES_THE_PAPER = 200
MOST_MEGABYTES = 1500
REPEATS = 7
FACES_FOR_A_RATE = 1000
"""With fewer, a scan's time is mostly the import of torch."""


def time_scans(corpus: Path, full_size: list[Path], paper_seconds: float) -> None:
    corpus_rate = _time_folder(corpus, "corpus", paper_seconds, None)
    for path in full_size:
        _time_folder(path, f"`{path.parent.name}/{path.name}`", paper_seconds, corpus_rate)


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
    times, targets = rate * paper_seconds, [memory_verdict(cold, MOST_MEGABYTES)]
    if not corpus_rate:
        targets.insert(0, verdict(f"{TIMES_THE_PAPER} × paper", times >= TIMES_THE_PAPER))
    elif faces >= FACES_FOR_A_RATE:
        targets.insert(0, verdict("half the corpus's rate", rate >= corpus_rate / 2))
    compared = f"{rate:.0f} faces/s, {times:.0f} × paper"
    print_row(faces, f"`fc-scan`, {name}", listing, f"{faces / listing.seconds:,.0f} faces/s")
    print_row(faces, f"Cold `scan`, {name}", cold, compared, "; ".join(targets))
    print_beside_floor(faces, f"Rescan, {name}", rescan, floor, 0 if corpus_rate else 3)
    return rate
