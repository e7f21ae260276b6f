"""What has become of a path that the user asked to have scanned."""

import os
from collections.abc import Container

from fonttag.fonts.archives import archive_of, is_zip_name, zips_above
from fonttag.fonts.formats import is_font_file, is_font_name
from fonttag.scanning.discovery import stamp_of
from fonttag.scanning.zips import is_in_zip


def may_hold_fonts(path: str) -> bool:
    if archive_of(path):
        return is_in_zip(path)
    return os.path.isdir(path) or bool(stamp_of(path) and is_font_file(path))  # noqa: PTH112


def is_deleted(place: str, known: Container[str]) -> bool:
    """Whether a folder has been emptied, or a file taken from a folder that is still there."""
    is_file = place in known or is_font_name(place) or is_zip_name(place)
    file = next(iter(zips_above(place)), place if is_file else None)
    return os.path.exists(os.path.dirname(file) if file else place)  # noqa: PTH110, PTH120
