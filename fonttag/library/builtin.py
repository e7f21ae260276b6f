"""The shipped models and the system's fonts, offered as any plugin would offer its own."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from fonttag.card import Job, shipped_model
from fonttag.hooks import hookimpl

_MACOS = (
    "/System/Library/Fonts",
    "/Library/Fonts",
    "Library/Fonts",
    "Library/Application Support/Adobe/CoreSync/plugins/livetype/.r",
    "Library/Group Containers/UBF8T346G9.Office/FontCache/4/CloudFonts",
    "FontBase",
)
_WINDOWS = (
    ("WINDIR", "Fonts"),
    ("LOCALAPPDATA", "Microsoft/Windows/Fonts"),
    ("APPDATA", "Microsoft/Windows/Fonts"),
    ("APPDATA", "Adobe/CoreSync/plugins/livetype/r"),
    ("LOCALAPPDATA", "Microsoft/FontCache/4/CloudFonts"),
    ("USERPROFILE", "FontBase"),
)


@hookimpl(trylast=True)
def fonttag_model(job: Job) -> Path:
    return shipped_model(job)


@hookimpl
def fonttag_font_sources() -> list[Path]:
    return [*filter(Path.is_absolute, _system_folders()), *_fontconfig_folders()]


def _system_folders() -> list[Path]:
    home = _home()
    if sys.platform == "darwin":
        downloads = Path("/System/Library/AssetsV2").glob("com_apple_MobileAsset_Font*")
        return [*(home / folder for folder in _MACOS), *downloads]
    if sys.platform == "win32":
        return [Path(os.environ.get(variable, ""), folder) for variable, folder in _WINDOWS]
    if os.environ.get("FONTCONFIG_FILE"):
        return []  # that file alone says what is installed
    return [home / ".fonts", home / "FontBase", *(data / "fonts" for data in _data_folders())]


def _home() -> Path:
    """For a user who has none it is relative, and what lies in it is left out."""
    return Path(os.path.expanduser("~"))  # noqa: PTH111 - never raises


def _data_folders() -> list[Path]:
    own = os.environ.get("XDG_DATA_HOME") or _home() / ".local/share"
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    return [Path(own), *map(Path, shared.split(":"))]


def _fontconfig_folders() -> Iterator[Path]:
    """Packages and font managers add folders of their own to fontconfig's settings."""
    import subprocess
    from xml.etree import ElementTree

    try:
        listing = subprocess.run(["fc-conflist"], capture_output=True, check=False).stdout
    except OSError:
        return
    for file in map(Path, re.findall(r"^\+ (.*?): ", os.fsdecode(listing), re.MULTILINE)):
        if file.parent.name == "conf.d":
            yield file.parent  # it holds no font, but a search sees a new setting arrive
        bases = {"xdg": _data_folders(), "relative": [file.parent]}
        with suppress(OSError, ElementTree.ParseError):
            for folder in ElementTree.parse(file).iterfind("dir"):
                for base in bases.get(folder.get("prefix", ""), [Path()]):
                    path = Path(os.path.expanduser(base / (folder.text or "").strip()))  # noqa: PTH111
                    if path.is_absolute():
                        yield path
