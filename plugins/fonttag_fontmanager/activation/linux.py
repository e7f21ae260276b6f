"""Linux and the BSDs: fontconfig notices a file in the user's font folder at once."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from fonttag.paths import home_folder
from fonttag_fontmanager.activation.system import System


class Linux(System):
    old_formats = (".pfb", ".pfa", ".t1", ".t42", ".cff", ".dfont", ".pcf", ".bdf", ".gz", ".fon")

    def font_folders(self) -> list[Path]:
        data = Path(os.environ.get("XDG_DATA_HOME", ""))
        return [(data if data.is_absolute() else home_folder() / ".local/share") / "fonts"]

    def installed(self, paths: Iterable[Path]) -> set[Path]:
        if not shutil.which("fc-list"):
            return super().installed(paths)
        command = ["fc-list", "--format", "%{file}\n"]
        listing = os.fsdecode(subprocess.run(command, capture_output=True, check=False).stdout)
        listed = set(map(os.path.realpath, set(listing.split("\n"))))
        return {path for path in paths if os.path.realpath(path) in listed}


SYSTEM = Linux()
