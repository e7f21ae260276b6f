"""Several libraries may write into one place. Each leaves the others' marks alone.

They find each other in a list that lies outside them all, and so outlasts a deleted library.
"""

import json
from functools import reduce
from pathlib import Path

from fonttag.hosts import Marks, Survey
from fonttag_fontmanager.files import config_home, parsing, replace
from fonttag_fontmanager.marks import joined, size, without
from fonttag_fontmanager.records import Record
from fonttag_fontmanager.scope import Scope
from fonttag_fontmanager.stored import Store


def own_marks(scope: Scope, survey: Survey, removing: bool) -> Marks:
    """What this library answers for: what it wrote, and what a deleted library left behind."""
    record, recorded = scope.record, scope.recorded
    homes = _writers().get(record.key, [])
    records = map(record.in_library, homes)
    stores = [Store(each) for each in records if each.home != record.home and each.exists()]
    others = [store.marks(scope.part.tags) or {} for store in stores]
    may_adopt = not others and (removing or bool(homes))
    if survey.ours is not None and (recorded is not None or may_adopt):
        recorded = survey.ours
    if recorded is None:
        recorded = _copied_along(record, survey.held)
    return without(recorded, reduce(joined, others, {}))


def enlist(record: Record) -> None:
    writers = _writers()
    if str(record.home) not in (homes := writers.setdefault(record.key, [])):
        homes.append(str(record.home))
        _save(writers)


def withdraw(record: Record) -> None:
    """Takes off the list whichever libraries no longer have a record of the place."""
    writers = _writers()
    homes = writers.pop(record.key, [])
    if left := [home for home in homes if record.in_library(home).exists()]:
        writers[record.key] = left
    if left != homes:
        _save(writers)


def _copied_along(record: Record, held: Marks) -> Marks:
    """A new version of GIMP starts with a copy of the last one's tags, fonttag's among them.

    Nobody gives most of another place's marks by hand, so a place that has them is such a copy.
    """
    copied: Marks = {}
    for other in Record.all(record.home):
        marks = Store(other).marks() if other.host == record.host else None
        if marks and size(without(marks, held)) < size(marks) / 2:
            copied = joined(copied, marks)
    return copied


def _file() -> Path:
    return config_home() / "fonttag-sync.json"


def _writers() -> dict[str, list[str]]:
    """For each place, the homes of the libraries that sync it."""
    with parsing(_file()):
        return dict(json.loads(_file().read_bytes())) if _file().exists() else {}


def _save(writers: dict[str, list[str]]) -> None:
    if writers:
        replace(_file(), json.dumps(writers, indent=2).encode())
    else:
        _file().unlink()
