"""The first `identify` beside a cold scan of the same fonts, and later calls.

    python benchmarks/identify_speed.py FONTS... --pictures LINE.png PAGE.png

`screenshots.py` makes cropped lines, and `pages.py` pages: its 3.png has 3840 × 2160 px.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from timing.calls import time_call
from timing.processes import COMMAND, measure
from timing.table import print_heading, print_row

from fonttag import Library

REPEATS = 5

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, nargs="+")
    parser.add_argument("--pictures", type=Path, nargs="+", required=True)
    arguments = parser.parse_args()
    with TemporaryDirectory() as home:
        scan = measure([*COMMAND, "scan", *arguments.fonts], Path(home))
        first = measure([*COMMAND, "identify", arguments.pictures[0]], Path(home))
        library = Library(home)
        faces = len(library.catalog())
        print_heading()
        print_row(faces, "Cold `scan`", scan)
        print_row(
            faces, "First `identify`", first, f"{first.seconds / scan.seconds:.2f} × the scan"
        )
        for picture in arguments.pictures:
            run = time_call(lambda picture=picture: library.identify(picture), REPEATS)
            print_row(faces, f"`Library.identify` on {picture.name}", run)
