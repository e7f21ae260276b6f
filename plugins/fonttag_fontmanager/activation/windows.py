"""Windows 10 (1809) and later: a registry value keeps a font on, and GDI turns it on now."""

import ctypes
import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from fonttag import FontError
from fonttag.paths import home_folder
from fonttag_fontmanager.activation.system import System

_KEY = r"Software\Microsoft\Windows NT\CurrentVersion\Fonts"
_HWND_BROADCAST, _WM_FONTCHANGE = 0xFFFF, 0x1D
_MOST_REFERENCES = 100


class Windows(System):
    def font_folders(self) -> list[Path]:
        local = os.environ.get("LOCALAPPDATA") or home_folder() / "AppData/Local"
        shared = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
        return [Path(local, "Microsoft/Windows/Fonts"), shared]

    def register(self, path: Path) -> None:
        if not _libraries().gdi32.AddFontResourceW(str(path)):
            raise FontError("Windows does not accept it as a font")
        winreg = import_module("winreg")
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _KEY) as key:
            winreg.SetValueEx(key, _value_name(path), 0, winreg.REG_SZ, str(path))
        _announce()

    def unregister(self, path: Path) -> None:
        for _ in range(_MOST_REFERENCES):  # GDI counts how often it was added
            if not _libraries().gdi32.RemoveFontResourceW(str(path)):
                break
        winreg = import_module("winreg")
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _KEY) as key, suppress(FileNotFoundError):
            winreg.DeleteValue(key, _value_name(path))
        _announce()


def _value_name(path: Path) -> str:
    """Never that of a font which the user has installed."""
    return f"{path.stem} fonttag-{path.parent.name} (TrueType)"


def _announce() -> None:
    """Posted, since sending waits for every window, and one may hang."""
    _libraries().user32.PostMessageW(_HWND_BROADCAST, _WM_FONTCHANGE, 0, 0)


def _libraries() -> Any:
    return getattr(ctypes, "windll")  # noqa: B009 - other systems' types lack it


SYSTEM = Windows()
