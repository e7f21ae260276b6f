"""Where Inkscape keeps a user's settings and extensions."""

import os
import sys
from pathlib import Path

from fonttag.paths import home_folder


def profiles() -> list[Path]:
    """The profiles that exist. Inkscape makes its own when it first starts."""
    return [folder for folder in candidates() if folder.is_dir()]


def candidates() -> list[Path]:
    """Where a profile can be on this system, the usual place first."""
    home = home_folder()
    if named := os.environ.get("INKSCAPE_PROFILE_DIR"):
        return [Path(named).absolute()]
    if sys.platform == "darwin":
        return [home / "Library/Application Support/org.inkscape.Inkscape/config/inkscape"]
    if sys.platform == "win32":
        return [Path(os.environ.get("APPDATA") or home / "AppData/Roaming") / "inkscape"]
    native = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config") / "inkscape"
    snap = home / ".config/inkscape"
    flatpak = home / ".var/app/org.inkscape.Inkscape/config/inkscape"
    return list(dict.fromkeys([native, snap, flatpak]))
