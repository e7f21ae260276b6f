"""What activation needs of an operating system."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

_MODULES = {"darwin": "macos", "win32": "windows"}


class System(ABC):
    old_formats: tuple[str, ...] = ()
    """The suffixes of the formats that it takes beside TrueType and OpenType."""

    @abstractmethod
    def font_folders(self) -> list[Path]:
        """Where installed fonts are, this user's own folder first."""

    def installed(self, paths: Iterable[Path]) -> set[Path]:
        """Those of the files that programs are offered."""
        folders = [folder.resolve() for folder in self.font_folders()]
        return {path for path in paths if any(map(path.is_relative_to, folders))}

    def register(self, path: Path) -> None:  # noqa: B027 - most systems watch their folders
        """Called once the file is there."""

    def unregister(self, path: Path) -> None:  # noqa: B027
        """Called before the file is deleted."""


def this_system() -> System:
    module = import_module(f"{__package__}.{_MODULES.get(sys.platform, 'linux')}")
    system: System = module.SYSTEM
    return system
