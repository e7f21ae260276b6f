"""Make fonts usable in other programs, and undo it. Other plugins may import these names."""

from fonttag_fontmanager.activation.switching import (
    Outcome,
    activate,
    activate_collection,
    active_files,
    deactivate,
    deactivate_collection,
    installed_files,
)

__all__ = [
    "Outcome",
    "activate",
    "activate_collection",
    "active_files",
    "deactivate",
    "deactivate_collection",
    "installed_files",
]
