"""A copy, outside the database, of all that a scan could not make again.

Either of the two can be damaged, or be replaced by an older one. So the copy is never overwritten
unread: the library first takes what it lacks, and a copy that it cannot take whole is kept.
"""

import json
import logging
import re
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from fonttag.catalog.collections import spelt
from fonttag.paths import replacing
from fonttag.storage import collections, fonts, state
from fonttag.storage.fonts import Labelled

log = logging.getLogger("fonttag")


@dataclass
class _Copy:
    installed: bool = False
    remembered: list[str] = field(default_factory=list)
    fonts: list[Labelled] = field(default_factory=list)
    collections: list[str] = field(default_factory=list)
    """Their names, as one may be empty. The fonts tell what is in them."""
    faults: list[str] = field(default_factory=list)

    def encode(self, saved: int) -> bytes:
        content = {"saved": saved, "installed": self.installed, "remembered": self.remembered}
        names = {"collections": self.collections} if self.collections else {}
        rows = [each.to_json() for each in self.fonts]
        return json.dumps(content | names | {"fonts": rows}, indent=1).encode()


def is_ahead(db: Connection, path: Path) -> bool:
    """Whether the copy was saved after the library. It is quick, as every reader asks."""
    return _saved_at(path) > _last_saved(db)


@contextmanager
def in_step(db: Connection, path: Path) -> Iterator[None]:
    """Take what the library lacks from the copy, and after the block bring the copy up to date."""
    before, saved = _of_library(db), _last_saved(db)
    same = path.exists() and path.read_bytes() == before.encode(saved)
    if not same and path.exists():
        _take(db, before, path)
    yield
    after = _of_library(db)
    if not same or after != before:
        saved = max(time.time_ns(), saved + 1, _saved_at(path) + 1)
        state.put(db, "saved", str(saved))
        _write(path, after.encode(saved))


def catch_up(db: Connection, path: Path) -> None:
    with in_step(db, path):
        pass


def rescue(db: Connection, path: Path) -> None:
    """Mend a damaged or missing copy with what a damaged library can still tell."""
    copy = _read(path) if path.exists() else _Copy()
    if copy.faults or not path.exists():
        library = _of_library(db)
        held = {each for labelled in copy.fonts for each in labelled.fingerprints}
        library.fonts = copy.fonts + [f for f in library.fonts if held.isdisjoint(f.fingerprints)]
        if copy.faults:
            _keep_damaged(path, copy)
        _write(path, library.encode(time.time_ns()))


def _take(db: Connection, library: _Copy, path: Path) -> None:
    copy = _read(path)
    if copy.faults:
        _keep_damaged(path, copy)
    lacking, whole = fonts.compare(db, copy.fonts)
    # The labels of an older copy may since have been changed on purpose.
    if _saved_at(path) < _last_saved(db) and not copy.faults:
        if lacking:
            log.warning("the copy of the labels was an older one; it is now %s", _keep(path, "old"))
        return
    if lacking:
        fonts.adopt_distinct(db, lacking, known=whole)
        log.warning("the labels of %d fonts were restored from %s", len(lacking), path)
    for name in copy.collections:
        if spelt(collections.names(db), name) is None:
            collections.put(db, name, [])
    if copy.installed:
        state.renew(db, "installed")
    places = set(copy.remembered) - set(library.remembered)
    state.add_places(db, places, "remembered")
    if lacking or places or copy.installed > library.installed:
        state.renew(db, "restored")


def _of_library(db: Connection) -> _Copy:
    remembered = [place.path for place in state.places(db) if place.remembered]
    labelled = [*fonts.all_labelled(db).values()]
    return _Copy(bool(state.get(db, "installed")), remembered, labelled, collections.names(db))


def _read(path: Path) -> _Copy:
    """All that is sound in it."""
    content, copy = path.read_bytes(), _Copy()
    try:
        whole = json.loads(content)
        installed, places, rows = whole["installed"], whole["remembered"], list(whole["fonts"])
        names = whole.get("collections")
    except (ValueError, KeyError, TypeError):
        copy.faults.append("its layout")
        text = content.decode(errors="replace")
        installed = '"installed": true' in text
        places = next(_values_at(r'"remembered":\s*()', text), None)
        names = next(_values_at(r'"collections":\s*()\[', text), None)
        rows = list(_values_at(r'()\{\s*"family"', text))
    copy.installed, copy.remembered = bool(installed), _texts(places)
    copy.collections = _texts(names)
    for number, row in enumerate(rows, 1):
        try:
            copy.fonts.append(Labelled.from_json(row))
        except ValueError:
            names = [row.get("family"), row.get("style")] if isinstance(row, dict) else []
            name = " ".join(each for each in names if isinstance(each, str))
            copy.faults.append(f"row {number} ({name})" if name else f"row {number}")
    return copy


def _texts(value: object) -> list[str]:
    items = value if isinstance(value, list) else []
    return [item for item in items if isinstance(item, str) and "\0" not in item]


def _values_at(pattern: str, text: str) -> Iterator[Any]:
    """The values that begin at the pattern's group. Of a broken row, only its family is given."""
    for match in re.finditer(pattern, text):
        try:
            yield json.JSONDecoder().raw_decode(text, match.start(1))[0]
        except ValueError:
            name = re.compile(r':\s*"([^"\n]*)').match(text, match.end())
            yield {"family": name and name[1]}


def _saved_at(path: Path) -> int:
    with suppress(OSError), path.open("rb") as file:
        return _number(re.findall(rb'"saved": (\d+),', file.read(64)))
    return 0


def _last_saved(db: Connection) -> int:
    return _number(re.findall(r"\d+", state.get(db, "saved")))


def _number(found: Iterable[str | bytes]) -> int:
    return max(map(int, found), default=0)


def _keep_damaged(path: Path, copy: _Copy) -> None:
    kept, faults = _keep(path, "damaged"), ", ".join(copy.faults)
    log.warning("the copy of the labels is damaged in %s; it is now %s", faults, kept)


def _keep(path: Path, why: str) -> Path:
    content = path.read_bytes()
    _write(kept := path.with_suffix(f".{why}-{zlib.crc32(content):08x}.json"), content)
    return kept


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)
