import csv

import pytest

from fontmaker import make_font

TAGS = {"heavy-hitter": lambda n: n % 2, "leaning": lambda n: n % 3 == 0}


@pytest.fixture(scope="session")
def labelled(tmp_path_factory):
    """A folder of 18 families, and a CSV file that tags the heavy and the slanted ones."""
    folder = tmp_path_factory.mktemp("labelled")
    rows = [("family", "tag")]
    for n in range(18):
        stem, slant = (170 if n % 2 else 50) + n, 0.25 * (n % 3 == 0)
        make_font(
            folder / "fonts" / f"{n}.ttf", f"Font {n}", stem=stem, slant=slant, width=560 + 9 * n
        )
        rows += [(f"Font {n}", tag) for tag, holds in TAGS.items() if holds(n)]
        rows.append((f"Font {n}", "boxy" if n < 9 else "plain"))
    with (folder / "tags.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return folder / "fonts", folder / "tags.csv"
