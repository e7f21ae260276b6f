"""Where fonttag keeps its files, and how it replaces one."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

AnyPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Folders:
    data: Path
    cache: Path
    config: Path

    @classmethod
    def of(cls, home: AnyPath | None = None) -> "Folders":
        """Everything in `home`, else in FONTTAG_HOME, else in the system's usual folders."""
        if chosen := home or os.environ.get("FONTTAG_HOME"):
            folder = full_path(chosen)
            return cls(folder, folder / "cache", folder)
        import appdirs

        usual = appdirs.AppDirs("fonttag", appauthor=False)
        return cls(
            _absolute(usual.user_data_dir, ".local/share"),
            _absolute(usual.user_cache_dir, ".cache"),
            _absolute(usual.user_config_dir, ".config"),
        )


def _absolute(folder: str, default: str) -> Path:
    """By the XDG specification an empty or a relative variable is unset, but appdirs uses it."""
    return Path(folder) if Path(folder).is_absolute() else home_folder() / default / "fonttag"


def home_folder() -> Path:
    """Raises FileNotFoundError for a user who has none, as in some containers."""
    try:
        return Path.home()
    except RuntimeError:
        raise FileNotFoundError("there is no home folder: set HOME") from None


def full_path(path: AnyPath) -> Path:
    """The path as the library stores it: absolute, with links resolved."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 - never raises


def spellings(path: AnyPath) -> set[str]:
    """How the library may hold the path: a scan keeps the links that it meets inside a folder."""
    written = Path(os.path.abspath(path))  # noqa: PTH100 - this one also removes ".."
    return {
        str(each) for each in (full_path(path), written, full_path(written.parent) / written.name)
    }


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` whole or not at all, and keeps its mode."""
    unfinished = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.part")
    try:
        with unfinished.open("wb") as file:
            with suppress(OSError):  # the file is new, or its drive has no modes
                unfinished.chmod(stat.S_IMODE(path.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:
        if error.filename == str(unfinished):
            error.filename = str(path)  # the name that the user knows
        raise
    finally:
        unfinished.unlink(missing_ok=True)
