"""Read a CSV file as people and spreadsheets save it."""

import codecs
import csv
import io
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from fonttag.errors import UsageError

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_COPY_NUMBER = re.compile(r"[-.]?\(?\d+\)?$")


def read_text(path: Path) -> str:
    """The text of a file in UTF-8, or in the UTF-16 of PowerShell's `>`. `-` is standard input."""
    try:
        content = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
        return content.decode("utf-16" if content.startswith(codecs.BOM_UTF16_LE) else "utf-8-sig")
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}, line {line}: this is not UTF-8; save it as UTF-8") from error


def read_rows(path: Path, required: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    return parse_rows(read_text(path), path, required)


def parse_rows(
    text: str, path: Path, required: Sequence[str], lists: Sequence[str] = ()
) -> list[tuple[int, dict[str, str]]]:
    """Each row that is not empty, with its line number, as a map from column name to cell.

    The header is the first row with all the `required` names, whatever the separator. Names are
    put in lower case, with hyphens for spaces and underscores, and cells are stripped. A column in
    `lists` may come several times, also as "tag 1" and "tag 2": each gives a line of the cell.
    """
    separator, header_line, header = _find_header(path, text, required)
    if twice := [name for name in required if header.count(name) > 1]:
        raise UsageError(f"{path}, line {header_line}: two columns are called {twice[0]}")
    names = [bare if (bare := _COPY_NUMBER.sub("", name)) in lists else name for name in header]
    rows, line = [], header_line
    try:
        for line, cells in _records(text, separator, strict=True):
            if line <= header_line or not any(cells) or list(map(_name, cells)) == header:
                continue
            if any(cells[len(header) :]):
                raise UsageError(f"{path}, line {line}: it has more cells than the header")
            row: dict[str, str] = {}
            for name, cell in zip(names, cells + [""] * len(names), strict=False):
                if name in lists and name in row:
                    row[name] += f"\n{cell}"
                row.setdefault(name, cell)
            rows.append((line, row))
    except csv.Error as error:
        raise UsageError(f"{path}, after line {line}: a quotation mark is out of place") from error
    return rows


def _find_header(path: Path, text: str, required: Sequence[str]) -> tuple[str, int, list[str]]:
    top = "".join(io.StringIO(text[: csv.field_size_limit()], None).readlines()[:_HEADER_WITHIN])
    found = [
        (separator, line, names)
        for separator in _SEPARATORS
        for line, cells in _records(top, separator)
        if set(required) <= set(names := list(map(_name, cells)))
    ]
    if not found:
        raise UsageError(f"{path} has no header row with the columns {', '.join(required)}")
    # A title may be one of the required words, so the widest candidate is the header.
    return min(found, key=lambda each: (-sum(map(bool, each[2])), each[1]))


def _records(text: str, separator: str, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    for cells in reader:
        yield line, [cell.strip() for cell in cells]
        line = reader.line_num + 1


def _name(cell: str) -> str:
    return re.sub(r"[\s_]+", "-", cell.casefold())
