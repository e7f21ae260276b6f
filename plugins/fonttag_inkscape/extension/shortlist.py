"""The dialog's shortlist, which is a collection of the library.

The extension cannot open the library. It leaves a small file for each star that is given or taken,
and fonttag takes these in. Until then they are laid over the collection in the copied catalog.
"""

import json
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from fonttag import Catalog, UsageError
from fonttag.paths import replacing

from . import STAR_FILES

NAME = "Inkscape shortlist"


@dataclass(frozen=True)
class Star:
    key: str
    """The catalog's key of the face."""
    name: str
    given: bool

    def row(self, catalog: Catalog) -> int | None:
        """A font that has been updated since has another key, and is known by its name."""
        rows = (catalog.keys == str(self.key).encode()).nonzero()[0].tolist()
        if not rows:
            copies = catalog.all_copies()
            rows = [row for row, _, _, *names, _ in copies if " ".join(names) == self.name]
        return int(rows[0]) if rows else None


def leave_star(folder: Path, star: Star) -> None:
    """A clock may stand still or go back, and the files must sort in the order of the stars."""
    numbers = (path.stem.partition("-")[2] for path in folder.glob(STAR_FILES))
    number = max([time.time_ns(), *(int(each) + 1 for each in numbers if each.isdecimal())])
    with replacing(folder / f"star-{number:020}.json") as file:
        file.write(json.dumps(asdict(star)).encode())


def kept_rows(catalog: Catalog) -> list[int]:
    try:
        return catalog.collection(NAME).rows
    except UsageError:
        return []


def starred_rows(catalog: Catalog, files: list[Path]) -> list[int]:
    """The collection's rows as they are after the stars in these files."""
    rows = dict.fromkeys(kept_rows(catalog), True)
    for path in sorted(files):
        with suppress(FileNotFoundError, ValueError, TypeError):  # taken in just now, or damaged
            star = Star(**json.loads(path.read_bytes()))
            if (row := star.row(catalog)) is not None:
                rows[row] = star.given
    return [row for row, given in rows.items() if given]
