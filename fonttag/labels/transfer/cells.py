"""Text that stays text in a spreadsheet."""

import re

_FORMULA = re.compile(r"'*[=+\-@\t\r\n]")
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def to_cell(text: str) -> str:
    """An apostrophe goes before what a spreadsheet would run as a formula."""
    text = _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
