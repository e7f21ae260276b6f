"""The searching commands as whole processes, beside the import floor."""

from pathlib import Path
from subprocess import list2cmdline

from timing.processes import COMMAND, FLOOR, measure, medians
from timing.table import print_beside_floor, print_row

REPEATS = 7
FAMILY = "Synthetic 000007"
PICTURE = "picture.png"
CALLS = [
    ["suggest", "bold sans"],
    ["suggest", "elegant wedding, not bold", "--lang", "en", "--json"],
    ["suggest", "Calibri"],
    ["suggest", "a warm and sturdy face for the labels of a volcano museum"],
    ["similar", FAMILY],
    ["pair", FAMILY],
    ["show", FAMILY],
    ["tags"],
]


def time_searches(folder: Path, faces: int) -> None:
    commands = [FLOOR, *([*COMMAND, *call] for call in CALLS)]
    floor, *runs = medians(commands, folder / "library", REPEATS)
    print_row(faces, "Import floor", floor)
    for call, run in zip(CALLS, runs, strict=True):
        most = 1.3 if faces <= 10_000 else 3 if call[0] == "suggest" else 0
        typed = list2cmdline("FONT" if word == FAMILY else word for word in call)
        print_beside_floor(faces, f"`{typed}`", run, floor, most, 300 if faces > 10_000 else 0)


def time_identify(folder: Path, faces: int) -> None:
    """The picture and the library's picture index must be there."""
    run = measure([*COMMAND, "identify", folder / PICTURE], folder / "library")
    print_row(faces, "`identify PICTURE`", run)
