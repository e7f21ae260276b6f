"""The copy of a library that the extension searches, kept where a sandbox can read it."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from fonttag import LibraryError
from fonttag.paths import replacing

CATALOG = "catalog.bin"
_ORIGIN = "origin.json"


class SnapshotError(LibraryError):
    def __init__(self) -> None:
        super().__init__("The list of fonts is damaged: run `fonttag inkscape install` again.")


@dataclass(frozen=True)
class Origin:
    """What the copy was made from. It is out of date when any of this has changed."""

    home: str
    revision: str
    version: str
    word_files: list[str]
    """The text of the user's and the plugins' word files."""
    model: str | None = None
    """The model that `install` was given. None stands for the usual one."""
    checksum: int | None = None
    """Of the copied code, which can change while the version stays."""
    code: str = field(default="", compare=False)
    """The folder that holds it."""

    @classmethod
    def read(cls, folder: Path) -> "Origin":
        try:
            return cls(**json.loads((folder / _ORIGIN).read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise SnapshotError from error

    def write(self, folder: Path) -> None:
        with replacing(folder / _ORIGIN) as file:
            file.write(json.dumps(asdict(self)).encode())
