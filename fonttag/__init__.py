"""Find the right font among your own by how it looks."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from fonttag.errors import FontError, FonttagError, LibraryError, ModelError, UsageError

if TYPE_CHECKING:
    from fonttag.archives import archive_of, font_bytes
    from fonttag.card import Tag
    from fonttag.face import Face
    from fonttag.hooks import Tagger, hookimpl
    from fonttag.library import Library
    from fonttag.pictures.identifying import Identification
    from fonttag.pictures.opening import PictureError
    from fonttag.scanning.report import ScanReport
    from fonttag.search import Match, Query, Results
    from fonttag.storage.succession import LostLabels

__version__ = "0.1.0"
__all__ = [
    "Face",
    "FontError",
    "FonttagError",
    "Identification",
    "Library",
    "LibraryError",
    "LostLabels",
    "Match",
    "ModelError",
    "PictureError",
    "Query",
    "Results",
    "ScanReport",
    "Tag",
    "Tagger",
    "UsageError",
    "archive_of",
    "font_bytes",
    "hookimpl",
]

# Imported on first use: a host's own Python searches a saved catalog with NumPy alone.
_HOMES = {
    "Face": "face",
    "Identification": "pictures.identifying",
    "PictureError": "pictures.opening",
    "Library": "library",
    "LostLabels": "storage.succession",
    "Match": "search",
    "Query": "search",
    "Results": "search",
    "ScanReport": "scanning.report",
    "Tag": "card",
    "Tagger": "hooks",
    "archive_of": "archives",
    "font_bytes": "archives",
    "hookimpl": "hooks",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'fonttag' has no attribute {name!r}")
        return getattr(import_module(f"fonttag.{_HOMES[name]}"), name)
