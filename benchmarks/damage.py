"""Scan fonts that were damaged on purpose, kill scans, and damage the library and its copy.

    python benchmarks/damage.py FONT_FOLDER... [--fonts 5000] [--kills 100] [--blows 200] [--seed 0]

It fails on a traceback, a hang, a lost label, a worker left behind or a changed font file.
"""

import argparse
import hashlib
import io
import json
import logging
import os
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import psutil
from fontTools.ttLib import TTFont
from timing.processes import COMMAND, measure

from fonttag import Library
from fonttag.fonts.formats import is_font_file
from fonttag.scanning.discovery import discover

LARGEST_SOURCE = 400_000
SOURCES = 400
FILES_A_KILL = 60
LABELLED_FILES = 8
BLOWS = ("library", "library", "copy", "both", "older library", "older copy")
HANG_SECONDS = 1800


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="+", help="sound fonts to start from")
    parser.add_argument("--fonts", type=int, default=5000, help="damaged fonts to scan")
    parser.add_argument("--kills", type=int, default=100, help="scans to kill")
    parser.add_argument("--blows", type=int, default=200, help="times to damage what is stored")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    logging.getLogger("fonttag").setLevel(logging.ERROR)  # thousands of files are skipped
    chance = random.Random(options.seed)
    sources = choose_sources(options.folders, chance)
    with tempfile.TemporaryDirectory() as folder:
        faults = scan_damaged(Path(folder, "damage"), sources, options.fonts, chance)
        faults += kill_scans(Path(folder, "kills"), sources, options.kills, chance)
        faults += damage_home(Path(folder, "blows"), sources, options.blows, chance)
    print("faults:", dict(faults) or "none")
    sys.exit(bool(faults))


def choose_sources(folders: list[str], chance: random.Random) -> list[tuple[str, bytes]]:
    """Half of the web fonts are unpacked, as their compression would hide damage from the rest."""
    paths = [Path(path) for path in sorted(discover(folders, ()).files)]
    paths = [path for path in paths if path.stat().st_size < LARGEST_SOURCE]
    sources = []
    for path in chance.sample(paths, min(SOURCES, len(paths))):
        if path.suffix == ".woff2" and chance.random() < 0.5:
            font, content = TTFont(path), io.BytesIO()
            font.flavor = None
            font.save(content)
            sources.append((".ttf", content.getvalue()))
        else:
            sources.append((path.suffix, path.read_bytes()))
    return sources


def damaged(content: bytes, chance: random.Random) -> bytes:
    data, at = bytearray(content), chance.randrange(len(content))
    match chance.choice(["cut", "flip", "header", "block", "shift", "extremes"]):
        case "cut":
            del data[at:]
        case "flip":
            for _ in range(chance.choice([1, 10, 100, 1000])):
                data[chance.randrange(len(data))] = chance.randrange(256)
        case "header":
            for _ in range(chance.choice([1, 4, 16])):
                data[chance.randrange(min(len(data), 600))] = chance.randrange(256)
        case "block":
            data[at : at + 512] = chance.choice([bytes(512), b"\xff" * 512, chance.randbytes(512)])
        case "shift":
            del data[at : at + chance.randint(1, 9)]
        case "extremes":
            for at in chance.sample(range(0, len(data), 2), min(50, len(data) // 2)):
                data[at : at + 2] = chance.choice([b"\x7f\xff", b"\x80\0", b"\xff\xff", b"\0\0"])
    return bytes(data)


def write_fonts(
    folder: Path, sources: list[tuple[str, bytes]], count: int, chance: random.Random
) -> dict[Path, bytes]:
    """Gives each file's digest."""
    folder.mkdir(parents=True)
    digests = {}
    for number in range(count):
        suffix, content = chance.choice(sources)
        path, content = folder / f"{number}{suffix}", damaged(content, chance)
        path.write_bytes(content)
        digests[path] = hashlib.sha1(content).digest()
    return digests


def count_changed(digests: dict[Path, bytes]) -> int:
    return sum(hashlib.sha1(path.read_bytes()).digest() != was for path, was in digests.items())


def scan_damaged(
    folder: Path, sources: list[tuple[str, bytes]], count: int, chance: random.Random
) -> Counter[str]:
    digests = write_fonts(folder / "fonts", sources, count, chance)
    run = measure([*COMMAND, "scan", folder / "fonts", "--json"], folder / "home", HANG_SECONDS)
    reasons = Counter(each["reason"].partition(" (")[0] for each in json.loads(run.out)["skipped"])
    # Damage can leave a file with neither the name nor the first bytes of a font.
    reasons["ignored as no font"] = sum(not is_font_file(str(path)) for path in digests)
    tagged = {path for face in Library(folder / "home").faces() for path in face.paths}
    print(f"{count} damaged fonts in {run.seconds:.0f} s and {run.megabytes:.0f} MB")
    for reason, files in [("tagged", len(tagged)), *reasons.most_common()]:
        print(f"{files:7} {reason}")
    return +Counter(
        tracebacks=run.err.count("Traceback"),
        unaccounted=abs(count - len(tagged) - reasons.total()),
        changed=count_changed(digests),
    )


def kill_scans(
    folder: Path, sources: list[tuple[str, bytes]], kills: int, chance: random.Random
) -> Counter[str]:
    """Each scan has new files and moved ones to deal with, and a label is given while it runs."""
    fonts, home, faults = folder / "fonts", folder / "home", Counter[str]()
    library, scan = Library(home), [*COMMAND, "scan", fonts]
    digests = write_fonts(fonts / "0", sources, FILES_A_KILL, chance)
    usual_seconds = measure(scan, home).seconds
    given: list[str] = []
    killed = rounds = 0
    while killed < kills:
        rounds += 1
        digests |= write_fonts(fonts / str(rounds), sources, FILES_A_KILL, chance)
        if rounds % 3 == 0:
            old = fonts / str(rounds - 2)
            new = old.rename(old.with_suffix(".moved"))
            digests = {new / p.name if p.parent == old else p: d for p, d in digests.items()}
        environment = os.environ | {"FONTTAG_HOME": str(home)}
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        with psutil.Popen(scan, env=environment, text=True, **pipes) as process:
            ends_at = time.monotonic() + chance.uniform(0.2, 1.5 * usual_seconds)
            # A label that came before the scan's workers would do the scan's work itself.
            while time.monotonic() < ends_at and process.poll() is None and not process.children():
                time.sleep(0.02)
            if time.monotonic() < ends_at and process.poll() is None:
                there = [face for face in library.faces() if face.path.exists()]
                library.label(chance.choice(there).path, add=(tag := f"round-{rounds}"))
                given.append(tag)
            time.sleep(max(ends_at - time.monotonic(), 0))
            workers = []
            if process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    workers = process.children()
                    process.send_signal(chance.choice([signal.SIGKILL] * 3 + [signal.SIGINT]))
                    killed += 1
            faults["tracebacks"] += process.communicate(timeout=60)[1].count("Traceback")
        faults["workers left"] += count_alive(workers)
        Library(home).export(exported := io.StringIO(), labels_only=True)
        faults["labels lost"] += sum(f'"{tag}"' not in exported.getvalue() for tag in given)
    measure(scan, home, HANG_SECONDS)
    faults["labels astray"] = len(set(given) - set(Library(home).catalog().user_tags))
    faults["libraries damaged"] = len(list(home.glob("*damaged*")))
    faults["changed"] = count_changed(digests)
    print(f"{killed} of {rounds} scans killed; {len(given)} labels given while they ran")
    return +faults


def damage_home(
    folder: Path, sources: list[tuple[str, bytes]], blows: int, chance: random.Random
) -> Counter[str]:
    """Each round gives a label, damages what is stored, scans, and looks for every label."""
    fonts, home, faults = folder / "fonts", folder / "home", Counter[str]()
    fonts.mkdir(parents=True)
    for number, (suffix, content) in enumerate(sources[:LABELLED_FILES]):
        (fonts / f"{number}{suffix}").write_bytes(content)
    Library(home).scan(fonts)
    paths = sorted({face.path for face in Library(home).faces()})
    database, copy = home / "library.sqlite", home / "labels-backup.json"
    given: dict[str, Path] = {}
    for number in range(blows):
        older = {path: path.read_bytes() for path in (database, copy)}
        given[tag := f"blow-{number}"] = chance.choice(paths)
        Library(home).label(given[tag], add=tag)
        blow = BLOWS[number % len(BLOWS)]
        if blow.startswith("older"):
            path = database if blow == "older library" else copy
            path.write_bytes(older[path])
        if blow == "library":
            database.write_bytes(damaged(database.read_bytes(), chance))
        if blow == "both":  # a label that is destroyed in both places is beyond any help
            wipe_table(database, chance.choice(["files", "faces", "predictions"]))
        if blow in ("copy", "both"):
            copy.write_bytes(damaged(copy.read_bytes(), chance))
        environment = os.environ | {"FONTTAG_HOME": str(home)}
        scan = subprocess.run([*COMMAND, "scan", fonts], env=environment, capture_output=True)
        faults["tracebacks"] += scan.stderr.count(b"Traceback")
        faults["scans failed"] += scan.returncode != 0
        faults["labels lost"] += sum(
            not all(face.labels.get(tag) for face in Library(home).show(path))
            for tag, path in given.items()
        )
    print(f"{blows} blows to the library and its copy; {len(given)} labels looked for after each")
    return +faults


def wipe_table(database: Path, table: str) -> None:
    with closing(sqlite3.connect(database)) as db:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = db.execute(query, [table]).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def count_alive(workers: list[psutil.Process]) -> int:
    deadline = time.monotonic() + 3
    while True:
        alive = 0
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                alive += worker.status() != psutil.STATUS_ZOMBIE
        if not alive or time.monotonic() > deadline:
            return alive
        time.sleep(0.05)


if __name__ == "__main__":
    main()
