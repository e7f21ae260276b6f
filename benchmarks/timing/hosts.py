"""`sync`, and what synced hosts add to a rescan and to a label, as whole processes.

Every host sees every font, which is the most that sync can have to do.
"""

import os
import sqlite3
import subprocess
from contextlib import closing
from itertools import count
from pathlib import Path

from timing.processes import COMMAND, Command, measure, medians
from timing.searches import FAMILY
from timing.table import print_row

IN_PARTS = ("inkscape", "fontmatrix", "xattr")
IN_ONE_FILE = ("font-manager", "fontconfig", "gimp")


def install_fonts(home: Path) -> None:
    """Makes `home` the home folder, and its fonts the only installed ones."""
    for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "INKSCAPE_PROFILE_DIR", "GIMP3_DIRECTORY"):
        os.environ.pop(name, None)
    os.environ.update(HOME=str(home), FONTCONFIG_FILE=str(home / "fonts.conf"))
    (home / "fonts.conf").write_text(
        f"<fontconfig><cachedir>{home}/fontconfig</cachedir><dir>{home}/fonts</dir>"
        "<include>/etc/fonts/conf.d</include></fontconfig>"
    )
    subprocess.run(["fc-cache"], check=True)


def time_hosts(home: Path, faces: int) -> None:
    def show(job: str, *call: str | Path, repeats: int = 1) -> None:
        print_row(faces, job, *medians([[*COMMAND, *call]], home / "library", repeats))

    def show_label(state: str) -> None:
        """A tag that no font had, so that every run has something to write."""
        calls: list[Command] = [[*COMMAND, "label", FAMILY, "--add", next(tags)] for _ in range(3)]
        runs = medians(calls, home / "library", repeats=1)
        print_row(faces, f"`label`, {state}", sorted(runs)[1])

    tags = (f"label-{number}" for number in count())
    measure([*COMMAND, "scan"], home / "library")  # else the first sync would add installed fonts
    _list_fonts_in_gimp(home)
    _list_fonts_in_fontmatrix(home)
    show("Rescan, nothing synced", "scan", home / "fonts", repeats=3)
    show_label("nothing synced")
    show("First `sync` of six hosts", "sync", *IN_PARTS, *IN_ONE_FILE)
    show_label("all six synced")
    show("Rescan, all six synced", "scan", home / "fonts", repeats=3)
    measure([*COMMAND, "sync", "--remove", *IN_ONE_FILE], home / "library")
    show_label(f"only {', '.join(IN_PARTS)} synced")


def _list_fonts_in_gimp(home: Path) -> None:
    (home / ".config/GIMP/3.0").mkdir(parents=True)
    with (home / ".config/GIMP/3.0/tags.xml").open("w") as tags:
        print("<tags>", file=tags, flush=True)
        entry = '<resource identifier="external:%{file}//%{family} %{style}" checksum="(null)"/>\n'
        subprocess.run(["fc-list", "--format", entry], check=True, stdout=tags)
        print("</tags>", file=tags)


def _list_fonts_in_fontmatrix(home: Path) -> None:
    (home / ".Fontmatrix").mkdir()
    with closing(sqlite3.connect(home / ".Fontmatrix/Data.sql")) as db, db:
        db.execute("CREATE TABLE fontmatrix_id (fontident CHAR(255), digitident INTEGER)")
        db.execute("CREATE TABLE fontmatrix_tags (digitident INTEGER, tag CHAR(255))")
        db.execute("CREATE INDEX iTag ON fontmatrix_tags(digitident)")
        files = (str(file) for folder in home.glob("fonts/*") for file in folder.iterdir())
        insert = "INSERT INTO fontmatrix_id (digitident, fontident) VALUES (?, ?)"
        db.executemany(insert, enumerate(files))
