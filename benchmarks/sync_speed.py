"""Time `sync`, and what a synced host adds to a rescan and to a label, as whole processes.

The libraries are synthetic, and every host sees every font, which is the most that sync can have
to do. Each figure is one run, or a median for the rescans. Time is processor time, with that of
`fc-list` on a warm cache; Linux only.

    python benchmarks/sync_speed.py [--faces 10000 130000]
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from search_speed import FAMILY, FLOOR, measure

HOSTS = ("font-manager", "inkscape", "fontconfig", "fontmatrix", "gimp", "xattr")
RESCANS = 5


def install_hosts(home: Path) -> None:
    """Makes `home` the home folder, and lists its fonts as each host would."""
    for name in ("XDG_CONFIG_HOME", "INKSCAPE_PROFILE_DIR", "GIMP3_DIRECTORY"):
        os.environ.pop(name, None)
    os.environ.update(HOME=str(home), FONTCONFIG_FILE=str(home / "fonts.conf"))
    folders = f"<dir>{home}/fonts</dir><cachedir>{home}/fontconfig</cachedir>"
    (home / "fonts.conf").write_text(f"<fontconfig>{folders}</fontconfig>")
    subprocess.run(["fc-cache"], check=True)

    (home / ".config/GIMP/3.0").mkdir(parents=True)
    with (home / ".config/GIMP/3.0/tags.xml").open("w") as tags:
        print("<tags>", file=tags, flush=True)
        entry = '<resource identifier="external:%{file}//%{family} %{style}" checksum="(null)"/>\n'
        subprocess.run(["fc-list", "--format", entry], check=True, stdout=tags)
        print("</tags>", file=tags)

    (home / ".Fontmatrix").mkdir()
    with closing(sqlite3.connect(home / ".Fontmatrix/Data.sql")) as db, db:
        db.execute("CREATE TABLE fontmatrix_id (fontident CHAR(255), digitident INTEGER)")
        db.execute("CREATE TABLE fontmatrix_tags (digitident INTEGER, tag CHAR(255))")
        db.execute("CREATE INDEX iTag ON fontmatrix_tags(digitident)")
        files = enumerate(map(str, home.glob("fonts/*/*")))
        db.executemany("INSERT INTO fontmatrix_id (digitident, fontident) VALUES (?, ?)", files)


def time_library(home: Path, faces: int) -> None:
    def show(job: str, *command: str, runs: int = 1) -> None:
        figures = [measure(list(command), home / "library") for _ in range(runs)]
        seconds, memory = (median(column) for column in zip(*figures, strict=True))
        print(f"| {faces:,} | {job} | {seconds:.2f} | {memory:.0f} |", flush=True)

    fonttag = str(Path(sys.executable).with_name("fonttag"))
    rescan, label = (fonttag, "scan", str(home / "fonts")), (fonttag, "label", FAMILY, "--add")
    show("import floor", sys.executable, "-c", FLOOR, runs=RESCANS)
    show("`fc-list` alone", "fc-list", ":", "file", "index", "family", "style")
    show("rescan, nothing synced", *rescan, runs=RESCANS)
    show("label, nothing synced", *label, "first", runs=3)
    for host in HOSTS:
        show(f"first `sync {host}`", fonttag, "sync", host)
        if host == HOSTS[0]:
            show(f"label, {host} synced", *label, "second")
    show("rescan, all six synced", *rescan, runs=RESCANS)
    show("label, all six synced", *label, "third")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faces", type=int, nargs="+", default=[100, 10_000, 130_000])
    print("| Faces | Job | Seconds | MB |\n|---|---|---|---|")
    for faces in parser.parse_args().faces:
        with tempfile.TemporaryDirectory() as folder:
            build = [sys.executable, Path(__file__).with_name("synthetic.py"), folder, str(faces)]
            subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
            install_hosts(Path(folder).resolve())
            time_library(Path(folder).resolve(), faces)


if __name__ == "__main__":
    main()
