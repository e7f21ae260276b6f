"""What has been activated. Each copy is recorded before it is made, and only those are deleted."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from filelock import FileLock

from fonttag import Face, archive_of
from fonttag.paths import full_path
from fonttag_fontmanager.files import parsing, replace

BY_NAME = ""
"""The holder of a font that was activated by itself, not with a collection."""


@dataclass
class Activated:
    source: str
    copy: str
    names: list[tuple[str, str]]
    """The family and style of the faces that were asked for."""
    holders: list[str] = field(default_factory=list)
    """It stays on for as long as one of these collections, or BY_NAME, holds it."""

    @property
    def has_source(self) -> bool:
        return (archive_of(self.source) or Path(self.source)).exists()

    def is_of(self, face: Face) -> bool:
        if any(str(path) in (self.source, self.copy) for path in face.paths):
            return True
        return (face.family, face.style) in self.names and not self.has_source

    def is_called(self, font: str) -> bool:
        """For a FONT that the library no longer has."""
        names = {name for family, style in self.names for name in (family, f"{family} {style}")}
        is_named = " ".join(font.casefold().split()) in map(str.casefold, names)
        return is_named or Path(self.source).is_relative_to(full_path(font))


class Ledger:
    def __init__(self, home: Path) -> None:
        self.home, self._path = home, home / "activated.json"
        with parsing(self._path):
            stored = json.loads(self._path.read_bytes()) if self._path.exists() else {}
            self.fonts = [
                Activated(**each | {"names": list(map(tuple, each["names"]))})
                for each in stored.get("fonts", ())
            ]
            self._folders: set[str] = set(stored.get("folders", ()))
            """Those that activation has made."""

    @classmethod
    @contextmanager
    def locked(cls, home: Path) -> Iterator["Ledger"]:
        with FileLock(home / "activated.lock"):
            ledger = cls(home)
            try:
                yield ledger
            finally:
                ledger._drop_empty_folders()
                ledger.save()

    def save(self) -> None:
        for font in self.fonts:
            self._folders.update(str(each) for each in Path(font.copy).parents if not each.exists())
        if self.fonts:
            content = {"fonts": list(map(asdict, self.fonts)), "folders": sorted(self._folders)}
            replace(self._path, json.dumps(content, indent=1).encode())
        else:
            self._path.unlink(missing_ok=True)

    def _drop_empty_folders(self) -> None:
        for folder in sorted(self._folders, reverse=True):
            with suppress(OSError):
                Path(folder).rmdir()
        self._folders = {folder for folder in self._folders if Path(folder).exists()}
