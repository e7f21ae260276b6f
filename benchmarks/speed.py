"""Time all that users call, beside the baselines, and print one Markdown table.

    python benchmarks/speed.py CORPUS_FONTS [FULL_SIZE_FONTS...] [--faces N...] [--only PART...]

Scans read the given fonts; all else runs on synthetic libraries. It needs Linux and fontconfig, and
for the dialog Inkscape and Xvfb, and for the gallery Chromium. It touches neither your library nor
your programs' settings.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from timing.hosts import install_fonts, time_hosts
from timing.processes import run_module
from timing.scans import time_scans
from timing.searches import time_identify, time_searches
from timing.table import print_heading

PARTS = ("scan", "search", "api", "gallery", "dialog", "sync")
FEWEST_FACES = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, help="the training corpus's fonts")
    parser.add_argument("full_size", type=Path, nargs="*", help="fonts that were not cut down")
    parser.add_argument("--faces", type=int, nargs="+", default=[FEWEST_FACES, 10_000, 130_000])
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    for path in (options.corpus, *options.full_size):
        if not path.exists():
            parser.error(f"{path} does not exist")
    if min(options.faces) < FEWEST_FACES:
        parser.error(f"a library has {FEWEST_FACES} faces or more")
    print_heading()
    if "scan" in options.only:
        time_scans(options.corpus, options.full_size, time_baselines())
    for faces in options.faces if set(options.only) != {"scan"} else ():
        with TemporaryDirectory() as folder:
            time_library(Path(folder).resolve(), faces, options.only)


def time_baselines() -> float:
    """Gives the seconds that the paper's network takes for a face."""
    with TemporaryDirectory() as folder:
        run_module("timing.baselines", result := Path(folder, "seconds"))
        return float(result.read_text())


def time_library(folder: Path, faces: int, parts: list[str]) -> None:
    run_module("synthetic", folder, faces, quiet=True)
    if "search" in parts:
        time_searches(folder, faces)
    if "api" in parts:
        run_module("timing.api", folder)
        time_identify(folder, faces)
    if "gallery" in parts:
        run_module("timing.gallery", folder, faces)
    if {"dialog", "sync"} & set(parts):
        install_fonts(folder)
    if "dialog" in parts:
        run_module("timing.dialog", folder)
    if "sync" in parts:
        time_hosts(folder, faces)


if __name__ == "__main__":
    main()
