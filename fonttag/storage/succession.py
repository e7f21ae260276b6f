"""Labels and seats in collections whose font has gone, and the fonts that take them over.

The old font keeps its labels as well, so that they are there if it comes back.
"""

import json
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath
from sqlite3 import Connection, DatabaseError

from fonttag.faces.identity import SAME_OUTLINES, Fingerprint
from fonttag.storage import fonts, state

_HANDED_ON = ""


@dataclass(frozen=True)
class LostLabels:
    """The labels of a font that no file of the library holds."""

    number: int
    """Tells it from its namesakes."""
    family: str
    style: str
    labels: Mapping[str, bool]
    collections: Sequence[str] = ()

    @property
    def name(self) -> str:
        return f"{self.family} {self.style}"

    def to_json(self) -> dict[str, object]:
        return {key: it for key, it in vars(self).items() if it or key != "collections"}


def lost_labels(db: Connection) -> list[LostLabels]:
    present, last_paths = _present(db), _last_paths(db)
    return [
        LostLabels(font, each.family, each.style, each.labels, tuple(each.seats))
        for font, each in fonts.all_labelled(db).items()
        if font not in present and last_paths.get(font) != _HANDED_ON
    ]


def hand_on(db: Connection, old: int, heir: int) -> None:
    """Where the two disagree about a tag, the heir's own label stands."""
    copying = "INSERT OR IGNORE INTO labels SELECT ?, tag, given FROM labels WHERE font = ?"
    db.execute(copying, [heir, old])
    db.execute(
        "INSERT OR IGNORE INTO members"
        " SELECT ?, collection, position, whole_family FROM members WHERE font = ?",
        [heir, old],
    )
    state.renew(db, "labels")
    state.put(db, "departed", json.dumps(_last_paths(db) | {old: _HANDED_ON}))


def handed_on(db: Connection) -> set[int]:
    return {font for font, path in _last_paths(db).items() if path == _HANDED_ON}


class Succession:
    """Made before a scan, to tell afterwards which fonts went and which came."""

    def __init__(self, db: Connection) -> None:
        self._were_present = _present(db)
        [self._newest] = db.execute("SELECT coalesce(max(id), 0) FROM fonts").fetchone()

    def settle(self, db: Connection) -> list[LostLabels]:
        """Hand labels on where each side has one match. Gives the others that the scan touched."""
        present, labelled = _present(db), fonts.all_labelled(db)
        last_paths = {
            font: path
            for font, path in (self._were_present | _last_paths(db)).items()
            if font in labelled and font not in present
        }
        state.put(db, "departed", json.dumps(last_paths))
        departed = {font: path for font, path in last_paths.items() if path != _HANDED_ON}
        touched, pairs = set(self._were_present), set()
        for heir, path, new in fonts.newer_than(db, self._newest) if departed else ():
            for font, last_path in departed.items():
                for old in labelled[font].fingerprints:
                    if path == last_path or new.is_related(old):
                        touched.add(font)
                    if _follows(db, new, path, old, last_path, {font, heir}):
                        pairs.add((font, heir))
        matches = Counter(font for pair in pairs for font in pair)
        for font, heir in pairs:
            if matches[font] == matches[heir] == 1 and heir not in labelled:
                hand_on(db, font, heir)
        return [each for each in lost_labels(db) if each.number in touched] if departed else []


def _follows(
    db: Connection, new: Fingerprint, path: str, old: Fingerprint, last_path: str, both: set[int]
) -> bool:
    if new.updates(old) or (path == last_path and new.succeeds(old)):
        return True
    # Families share their letters, so a wholly new name needs every other sign.
    return (
        new.version != old.version
        and new.distance(old) <= SAME_OUTLINES
        and PurePath(path).parent == PurePath(last_path).parent
        and fonts.with_outlines(db, new) <= both
    )


def _present(db: Connection) -> dict[int, str]:
    """A file of each labelled font that has one."""
    rows = db.execute(
        "SELECT font, min(path) FROM faces JOIN files ON file = files.id"
        f" WHERE {fonts.IS_KEPT.format('font')} GROUP BY font"
    )
    return {font: os.fsdecode(path) for font, path in rows}


def _last_paths(db: Connection) -> dict[int, str]:
    """Where each labelled font was when a scan found it gone."""
    with suppress(ValueError):
        stored = json.loads(state.get(db, "departed") or "{}")
        return {int(font): path for font, path in stored.items()}
    raise DatabaseError("its record of departed fonts is unreadable")
