"""What fonttag remembers of each place that it has synced."""

from __future__ import annotations

import json
import os
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from fonttag_fontmanager import FOLDER
from fonttag_fontmanager.files import parsing, replace

if TYPE_CHECKING:
    from fonttag import Library


def stamp(place: Path) -> str | None:
    """Changes when a place is written to. None if it does not exist."""
    try:
        status = place.stat()
    except OSError:
        return None
    return f"{status.st_mtime_ns} {status.st_size}"


def model_of(library: Library) -> str | None:
    return str(library.model) if library.model else None


@dataclass
class Record:
    """A small file that each scan reads, beside a large `Store` that only a sync reads."""

    home: Path
    host: str
    place: Path
    missing: int
    """How many parts at the end of the place's path did not exist before the first sync."""
    written: bool = False
    revision: str | None = None
    stamp: str | None = None
    model: str | None = None
    """The model that `sync` was given. None stands for the usual one."""
    digests: dict[str, str] = field(default_factory=dict)
    """Of each tag, as the library had it at `revision`."""

    @classmethod
    def of(cls, home: Path, host: str, place: Path) -> Record:
        missing = sum(not os.path.lexists(path) for path in (place, *place.parents))
        new = cls(home, host, place, missing)
        return cls._read(home, new._file) if new.exists() else new

    @classmethod
    def all(cls, home: Path) -> list[Record]:
        return [cls._read(home, file) for file in sorted(home.glob(f"{FOLDER}/*.json"))]

    @classmethod
    def following(cls, library: Library) -> list[Record]:
        """The records of the places that were synced with the model that the library has now."""
        return [record for record in cls.all(library.home) if record.model == model_of(library)]

    @classmethod
    def _read(cls, home: Path, file: Path) -> Record:
        with parsing(file):
            content = json.loads(file.read_bytes())
            return cls(home, **content | {"place": Path(content["place"])})

    @property
    def key(self) -> str:
        return f"{self.host}-{zlib.crc32(bytes(self.place)):08x}"

    def in_library(self, home: str) -> Record:
        """Where another library would keep its record of the same place."""
        return Record(Path(home), self.host, self.place, self.missing)

    def exists(self) -> bool:
        return self._file.exists()

    def is_current(self, revision: str) -> bool:
        """A host that has rewritten its file may have come to know more fonts."""
        return self.revision == revision and self.stamp == stamp(self.place)

    def is_untouched(self) -> bool:
        """Whether the place is as a finished sync left it. One cut short has no revision."""
        return self.written and self.revision is not None and self.stamp == stamp(self.place)

    def save(self) -> None:
        content = {name: value for name, value in vars(self).items() if name != "home"}
        replace(self._file, json.dumps(content, default=str).encode())

    def delete(self) -> None:
        self._file.unlink(missing_ok=True)

    @property
    def _file(self) -> Path:
        return self.home / FOLDER / f"{self.key}.json"

    @property
    def marks_file(self) -> Path:
        return self.home / FOLDER / "marks" / f"{self.key}.json"
