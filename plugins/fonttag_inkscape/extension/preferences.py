"""The few of Inkscape's preferences that the extension follows."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree


@dataclass(frozen=True)
class Preferences:
    font_folders: list[Path]
    """Where Inkscape looks for fonts besides the system's folders."""
    dark: bool

    @classmethod
    def read(cls, profile: Path) -> "Preferences":
        settings: dict[str | None, dict[str, str]] = {}
        with suppress(OSError, ElementTree.ParseError):  # Inkscape uses its defaults then, too
            tree = ElementTree.parse(profile / "preferences.xml")
            for path in ("*[@id='theme']", "*[@id='options']/*[@id='font']"):
                settings |= {group.get("id"): group.attrib for group in tree.iterfind(path)}
        font = settings.get("font", {})
        folders = [Path(name) for name in font.get("custom_fontdirs", "").split("|") if name]
        if font.get("use_fontsdir_user") not in ("0", "false"):
            folders.append(profile / "fonts")
        return cls(folders, dark=settings.get("theme", {}).get("darkTheme") in ("1", "true"))
