"""Read the labels in a JSON or CSV file, whether fonttag or a person wrote it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fonttag.errors import UsageError
from fonttag.faces.identity import Fingerprint
from fonttag.labels.collections import checked_name
from fonttag.labels.labelling import label_changes
from fonttag.labels.tables import parse_rows, read_text
from fonttag.labels.transfer.cells import from_cell, seat_from_line
from fonttag.storage.collections import Seat, seats_from_json

_ADDED = ("added", "add", "labels", "label", "tags", "tag")
_REMOVED = ("removed", "remove")
_COLLECTIONS = ("collections", "collection")
_LISTS = _ADDED + _REMOVED + _COLLECTIONS


@dataclass(frozen=True)
class LabelRow:
    where: str
    """The file and the line, for messages."""
    family: str
    style: str | None
    """None if the file has no such column."""
    path: str
    axes: Mapping[str, float]
    labels: Mapping[str, bool]
    fingerprints: list[Fingerprint]
    seats: Mapping[str, Seat | None]
    """None where the row names a collection and no position in it."""

    @property
    def name(self) -> str:
        return f"{self.family} {self.style or ''}".strip()


def read_entries(path: Path) -> list[LabelRow]:
    """The rows that have labels or collections. Raises UsageError for a bad one."""
    text = read_text(path)
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith(("[", "{"))
    entries = _json_entries(path, text) if is_json else _csv_entries(path, text)
    return [entry for entry in entries if entry.labels or entry.seats]


@contextmanager
def blaming(where: str) -> Iterator[None]:
    try:
        yield
    except (UsageError, ValueError) as error:
        raise UsageError(f"{where}: {error}; nothing was imported") from error


def _csv_entries(path: Path, text: str) -> Iterator[LabelRow]:
    for line, row in parse_rows(text, path, ["family"], lists=_LISTS):
        if row.keys().isdisjoint(_LISTS):
            raise UsageError(f"{path} has no column of labels: call it added or removed")
        cells = {name: from_cell(cell) for name, cell in row.items()}
        added, removed = (
            [from_cell(part) for name in names for part in row.get(name, "").splitlines()]
            for names in (_ADDED, _REMOVED)
        )
        with blaming(where := f"{path}, line {line}"):
            pairs = (pair.partition("=") for pair in cells.get("axes", "").split())
            axes = {axis: float(at) for axis, _, at in pairs}
            lines = (line for name in _COLLECTIONS for line in cells.get(name, "").splitlines())
            seats = dict(seat_from_line(line) for line in lines if line.strip())
            yield _entry(where, cells, axes, added, removed, seats)


def _json_entries(path: Path, text: str) -> Iterator[LabelRow]:
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}, line {error.lineno}: this is not JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise UsageError(f"{path} is not a list of faces") from error
    if isinstance(content, dict):  # the library's copy of its labels, or a single face
        content = content.get("fonts", [content])
    if not isinstance(content, list):
        raise UsageError(f"{path} is not a list of faces")
    for number, item in enumerate(content, 1):
        with blaming(where := f"{path}, row {number}"):
            if not isinstance(item, dict):
                raise UsageError("it is not a face")
            record = {key.strip().lower(): value for key, value in item.items()}
            if "labels" not in record and "collections" not in record:
                raise UsageError('it has no "labels"')
            labels, axes = record.get("labels") or {}, record.get("axes") or {}
            if isinstance(labels, list) and all(isinstance(tag, str) for tag in labels):
                labels = dict.fromkeys(labels, True)
            if not (isinstance(labels, dict) and all(v in (True, False) for v in labels.values())):
                raise UsageError('"labels" must map each tag to true or false')
            if not isinstance(axes, dict):
                raise UsageError('"axes" must map each axis to a number')
            added, removed = ([t for t in labels if labels[t] == side] for side in (True, False))
            yield _entry(where, record, axes, added, removed, _seats(record.get("collections")))


def _seats(value: object) -> Mapping[str, Seat | None]:
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        return dict.fromkeys(value)
    return seats_from_json(value)


def _entry(
    where: str,
    record: Mapping[str, Any],
    axes: Mapping[str, float],
    added: list[str],
    removed: list[str],
    seats: Mapping[str, Seat | None],
) -> LabelRow:
    family, style, path, fingerprint = (
        _text(record, name) for name in ("family", "style", "path", "fingerprint")
    )
    labels = {tag: bool(given) for tag, given in label_changes(added, removed).items()}
    if (labels or seats) and not (family or path):
        raise UsageError("it names no font")
    fingerprints = list(map(Fingerprint.decode, fingerprint.split()))
    seats = {checked_name(name): seat for name, seat in seats.items()}
    named = style if "style" in record else None
    return LabelRow(where, family, named, path, axes, labels, fingerprints, seats)


def _text(record: Mapping[str, Any], name: str) -> str:
    value = record.get(name) or ""
    if not isinstance(value, str) or "\0" in value:
        raise UsageError(f'"{name}" must be text')
    return value.strip()
