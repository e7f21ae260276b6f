"""How fast the Inkscape dialog opens and follows typing, with many faces installed.

    xvfb-run python benchmarks/inkscape_dialog.py [--faces 10000] [--python /usr/bin/python3]

The installed extension is started as Inkscape starts it, on a selected text. Opening is timed from
the start of the process to the first painted frame, and each key to the frame with its results.
"""

import argparse
import json
import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from synthetic import make_library

from fonttag_inkscape.installing import extension_folder, install

RUNS = 5
DRAWING = """<svg xmlns="http://www.w3.org/2000/svg">
<text id="t" font-family="Synthetic 000007">Sphinx of black quartz</text></svg>"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faces", type=int, default=10_000)
    parser.add_argument("--python", default="/usr/bin/python3", help="the one that Inkscape uses")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        install(make_library(folder, options.faces), folder / "profile")
        (folder / "drawing.svg").write_text(DRAWING)
        (folder / "fonts.conf").write_text(
            f"<fontconfig><cachedir>{folder}/cache</cachedir><dir>{folder}/fonts</dir>"
            "<include>/etc/fonts/conf.d</include></fontconfig>"
        )
        run(options.python, folder)  # fills fontconfig's cache, as Inkscape's own start would
        runs = [run(options.python, folder) for _ in range(RUNS)]
    print(f"{options.faces:,} faces, in milliseconds")
    for what in ("open", "key"):
        times = np.array([each for timings in runs for each in timings[what]]) * 1000
        for clock, values in zip(("elapsed", "CPU"), times.T, strict=True):
            median, most, worst = np.percentile(values, [50, 95, 100])
            print(f"{what:5}{clock:8} median {median:4.0f}  95% {most:4.0f}  worst {worst:4.0f}")


def run(python: str, folder: Path) -> dict[str, list[list[float]]]:
    shared = subprocess.check_output(["inkscape", "--system-data-directory"], text=True).strip()
    extension = extension_folder(folder / "profile")
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(extension), f"{shared}/extensions"]),
        "FONTCONFIG_FILE": str(folder / "fonts.conf"),
        "STARTED": str(time.time()),
    }
    typist = Path(__file__).with_name("inkscape_typist.py")
    command = [python, typist, "--id=t", folder / "drawing.svg"]
    return json.loads(subprocess.check_output(command, env=environment))


if __name__ == "__main__":
    main()
