"""Cold scans and rescans of real fonts, beside fc-scan and the paper's network."""

import json
import os
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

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
    if full_size:
        time_first_search(full_size[0])


def time_first_search(folder: Path) -> None:
    """On a machine whose installed fonts are the first thousand files of this folder."""
    with TemporaryDirectory() as name:
        home, files = Path(name), sorted(folder.rglob("*.[ot]tf"))
        (home / "fonts").mkdir()
        for number, file in enumerate(islice(files, FACES_FOR_A_RATE)):
            (home / f"fonts/{number}{file.suffix}").symlink_to(file)
        (home / "fonts.conf").write_text(f"<fontconfig><dir>{home}/fonts</dir></fontconfig>")
        with patch.dict(os.environ, FONTCONFIG_FILE=str(home / "fonts.conf")):
            first = measure([*COMMAND, "suggest", "bold sans"], home / "library")
            faces = json.loads(measure([*COMMAND, "scan", "--json"], home / "library").out)
    target = verdict("10 s", first.seconds <= 10)
    print_row(faces["unchanged"], "The first `suggest`, with its scan", first, target=target)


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
