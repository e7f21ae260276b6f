"""The Python API, after its imports. It leaves the picture and its index for `fonttag identify`."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from fonttag import Library
from fonttag.catalog.columns import read_columns, write_columns
from timing.calls import time_call
from timing.searches import FAMILY, PICTURE
from timing.table import print_row, verdict

REPEATS = 7
WORDS = "Harbour market"
INDEXED_FACES = 100


def main(folder: Path) -> None:
    library, picture = Library(folder / "library"), folder / PICTURE
    faces = len(library.catalog())
    for job, call in {
        '`Library.suggest("bold sans")`': lambda: library.suggest("bold sans"),
        "`Library.similar(FONT)`": lambda: library.similar(FAMILY),
        "`Library.pair(FONT)`": lambda: library.pair(FAMILY),
        "`Library.catalog()`: the check for new fonts": library.catalog,
        "`Library.collections.add(NAME, FONT)`": lambda: library.collections.add("job", FAMILY),
    }.items():
        print_row(faces, job, time_call(call, REPEATS))

    _draw_picture(picture)
    _clone_index(library, _index_a_few(folder, picture))
    for job, text in [("`Library.identify(PICTURE)`", None), ("The same with `text=`", WORDS)]:
        run = time_call(lambda text=text: library.identify(picture, text=text), 3)
        print_row(faces, job, run, target=verdict("1 s", run.seconds < 1) * (faces <= 10_000))


def _draw_picture(path: Path) -> None:
    picture = Image.new("RGB", (1280, 720), "#f4f1ea")
    ImageDraw.Draw(picture).text((200, 300), WORDS, "#333", font_size=96)
    picture.save(path)


def _index_a_few(folder: Path, picture: Path) -> Path:
    """Gives the picture index of a small library of the same fonts."""
    small = Library(folder / "small")
    small.scan(sorted(folder.glob("fonts/0/*"))[:INDEXED_FACES])
    small.identify(picture)
    [index] = small.cache.glob("pictures-*")
    return index


def _clone_index(library: Library, index: Path) -> None:
    header, arrays = read_columns(index)
    keys = library.catalog().keys
    looks = arrays["looks"][np.arange(len(keys)) % len(arrays["looks"])]
    write_columns(library.cache / index.name, header, {"keys": keys, "looks": looks})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
