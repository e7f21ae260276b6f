"""What the tests need to know of the system that runs them."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

LINUX, WINDOWS = sys.platform == "linux", sys.platform == "win32"

INKSCAPE_PROFILE = {
    "win32": "AppData/Roaming/inkscape",
    "darwin": "Library/Application Support/org.inkscape.Inkscape/config/inkscape",
}.get(sys.platform, ".config/inkscape")

_WINDOWS_FOLDERS = {
    "USERPROFILE": "",
    "APPDATA": "AppData/Roaming",
    "LOCALAPPDATA": "AppData/Local",
    "WINDIR": "Windows",
}


def not_on_windows(lack):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {lack}")


def move_home(monkeypatch, folder):
    """Make this the home folder on every system, with the library in it."""
    for name, inner in {"HOME": "", "FONTTAG_HOME": "fonttag", **_WINDOWS_FOLDERS}.items():
        monkeypatch.setenv(name, str(folder / inner))
    # appdirs asks Windows, not the variables.
    monkeypatch.setattr("appdirs._get_win_folder", _appdirs_folder, raising=False)


def _appdirs_folder(name):
    return os.environ["LOCALAPPDATA" if "LOCAL" in name else "APPDATA"]


def skip_where_links_fail():
    """Windows lets few users make a symbolic link, and Wine only pretends to."""
    symlink = os.symlink

    def attempt(target, path, *options, **named):
        with suppress(OSError):
            symlink(target, path, *options, **named)
        # pytest's own links to its folders are no test's concern.
        if not (Path(path).is_symlink() or Path(path).name.endswith("current")):
            pytest.skip("this user cannot make symbolic links")

    os.symlink = attempt
