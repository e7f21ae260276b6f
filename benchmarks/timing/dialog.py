"""How fast the Inkscape dialog opens and follows typing, on a virtual screen.

The installed extension is started as Inkscape starts it, on a selected text. Opening is timed from
the start of the process to the first painted frame, and each key to the frame with its results.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from fonttag import Library
from fonttag_inkscape.installing import extension_folder, install, uninstall
from timing.processes import Run
from timing.searches import FAMILY
from timing.table import print_row, verdict

QUERIES = ("elegant serif", "wedding invitation", "retro not script", "playfull bold")
DRAWING = f"""<svg xmlns="http://www.w3.org/2000/svg">
<text id="t" font-family="{FAMILY}">Sphinx of black quartz</text></svg>"""


def main(folder: Path) -> None:
    library, profile = Library(folder / "library"), folder / "profile"
    faces = len(library.catalog())
    install(library, profile)
    (folder / "drawing.svg").write_text(DRAWING)
    runs = [_run(folder, profile, queries) for queries in ((), (), QUERIES)]
    uninstall(library, profile)
    opening = Run(*np.median([run["open"][0] for run in runs], axis=0), 0)
    usual, slow = (Run(*each, 0) for each in np.percentile(runs[-1]["key"], [50, 95], axis=0))
    for job, run, most, target in [
        ("Dialog opens", opening, 0.7, "0.7 s"),
        ("Dialog, a key: median", usual, 0.1, "100 ms"),
        ("Dialog, a key: 95th percentile", slow, 0.1, "100 ms"),
    ]:
        outcome = verdict(target, run.seconds <= most)
        print_row(faces, job, run, target=outcome)


def _run(folder: Path, profile: Path, queries: tuple[str, ...]) -> dict[str, list[list[float]]]:
    shared = subprocess.check_output(["inkscape", "--system-data-directory"], text=True).strip()
    python = Path(shutil.which("inkscape")).with_name("python3")
    [code] = extension_folder(profile).glob("code-*")
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(code), str(code.parent), f"{shared}/extensions"]),
        "PYTHONDONTWRITEBYTECODE": "",
        "QUERIES": json.dumps(queries),
        "STARTED": str(time.time()),
    }
    command = [python, Path(__file__).with_name("typist.py"), "--id=t", folder / "drawing.svg"]
    return json.loads(subprocess.check_output(command, env=environment))


if __name__ == "__main__":
    reader, writer = os.pipe()
    xvfb = ["Xvfb", "-displayfd", str(writer), "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(xvfb, pass_fds=[writer]) as server, os.fdopen(reader) as announced:
        os.close(writer)
        os.environ.update(DISPLAY=f":{announced.readline().strip()}", GDK_BACKEND="x11")
        try:
            main(Path(sys.argv[1]))
        finally:
            server.terminate()
