"""macOS activates whatever is in ~/Library/Fonts, also in the folders inside it."""

from pathlib import Path

from fonttag.paths import home_folder
from fonttag_fontmanager.activation.system import System


class MacOS(System):
    old_formats = (".dfont",)

    def font_folders(self) -> list[Path]:
        shared = "/Library/Fonts", "/System/Library/Fonts", "/System/Library/AssetsV2"
        return [home_folder() / "Library/Fonts", *map(Path, shared)]


SYSTEM = MacOS()
