"""The shipped models and the system's fonts, offered as any plugin would offer its own."""

import os
import sys
from pathlib import Path

from fonttag.card import Job, shipped_model
from fonttag.hooks import hookimpl


@hookimpl(trylast=True)
def fonttag_model(job: Job) -> Path:
    return shipped_model(job)


@hookimpl
def fonttag_font_sources() -> list[Path]:
    return [*_system_folders(), *_fontconfig_files()]


def _system_folders() -> list[Path]:
    home = Path.home()
    if sys.platform == "darwin":
        return [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")]
    if sys.platform == "win32":
        roots = {"WINDIR": "Fonts", "LOCALAPPDATA": "Microsoft/Windows/Fonts"}
        return [Path(os.environ[name], rest) for name, rest in roots.items() if name in os.environ]
    if "FONTCONFIG_FILE" in os.environ:
        return []  # that file alone says what is installed
    own = os.environ.get("XDG_DATA_HOME") or home / ".local/share"
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return [home / ".fonts", *(Path(folder, "fonts") for folder in [own, *shared] if folder)]


def _fontconfig_files() -> list[Path]:
    """fontconfig also knows the fonts that packages and font managers add from elsewhere."""
    import subprocess

    try:
        listing = subprocess.run(["fc-list", "-f", r"%{file}\n"], capture_output=True, check=False)
    except OSError:
        return []
    return [Path(os.fsdecode(line)) for line in set(listing.stdout.splitlines())]
