"""Where fonttag keeps its files."""

import os
from dataclasses import dataclass
from pathlib import Path

import appdirs

from fonttag.paths import AnyPath, full_path, home_folder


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
        usual = appdirs.AppDirs("fonttag", appauthor=False)
        return cls(
            _absolute(usual.user_data_dir, ".local/share"),
            _absolute(usual.user_cache_dir, ".cache"),
            _absolute(usual.user_config_dir, ".config"),
        )


def _absolute(folder: str, default: str) -> Path:
    """By the XDG specification an empty or a relative variable is unset, but appdirs uses it."""
    return Path(folder) if Path(folder).is_absolute() else home_folder() / default / "fonttag"
