"""What the tests need to know of the system that runs them."""

import os
import sys

import pytest

LINUX, WINDOWS = sys.platform == "linux", sys.platform == "win32"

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


def link(path, target):
    """Make a symbolic link, or skip the test: Windows lets few users, and Wine only pretends."""
    try:
        path.symlink_to(target)
    except OSError:
        if not WINDOWS:
            raise
    if not path.is_symlink():
        pytest.skip("this user cannot make symbolic links")
    return path
