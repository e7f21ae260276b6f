"""What other shells do to arguments, and those of Windows leave to the program.

Typer's own way would also turn `--text "*"` or a query's "serif?" into the names of files.
"""

import os
import sys
from collections.abc import Iterable

_IS_LEFT_TO_US = sys.platform == "win32"


def with_home(arguments: Iterable[str]) -> list[str]:
    """With the home folder for the ~ that begins a path."""
    return [
        os.path.expanduser(each) if _IS_LEFT_TO_US and each[:2] in ("~/", "~\\") else each  # noqa: PTH111
        for each in arguments
    ]


def with_matches(paths: Iterable[str] | None) -> list[str]:
    """With the files that * and ? stand for. A pattern that matches nothing stays."""
    return [match for path in paths or () for match in _matches(path) or [path]]


def _matches(pattern: str) -> list[str]:
    if not _IS_LEFT_TO_US or {"*", "?"}.isdisjoint(pattern):
        return []
    from glob import glob

    return sorted(glob(pattern.replace("[", "[[]")))  # noqa: PTH207 - as in Inter[wght].ttf
