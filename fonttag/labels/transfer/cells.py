"""Text that stays text in a spreadsheet."""

import re

from fonttag.storage.collections import Seat

_SEAT = re.compile(r"(.*) \[(\d{1,9})( family)?\]")
_FORMULA = re.compile(r"'*[=+\-@\t\r\n]")
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def to_cell(text: str) -> str:
    """An apostrophe goes before what a spreadsheet would run as a formula."""
    text = _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def seat_to_line(name: str, position: int, whole_family: bool) -> str:
    return f"{name} [{position}{' family' if whole_family else ''}]"


def seat_from_line(line: str) -> tuple[str, Seat | None]:
    """A person may type the collection's name alone."""
    found = _SEAT.fullmatch(line.strip())
    return (found[1], Seat(int(found[2]), bool(found[3]))) if found else (line, None)
