"""A font's file in the form that programs can use."""

import hashlib
import io
from pathlib import Path

from fonttag import FontError, describe_error, font_bytes
from fonttag_fontmanager.activation.system import System

_SUFFIXES = {b"\0\1\0\0": ".ttf", b"true": ".ttf", b"OTTO": ".otf", b"ttcf": ".ttc"}
_WEB = (b"wOFF", b"wOF2")


def usable_copy(source: Path, system: System) -> tuple[Path, bytes]:
    """Its place under fonttag's folder, and its content. Raises FontError or OSError.

    It keeps its name, as a font without one goes by its file's. The folder tells its content.
    """
    content = font_bytes(source)
    if content.startswith(_WEB):
        content = _unpacked(content)
    suffix = _SUFFIXES.get(content[:4], source.suffix)
    if content[:4] not in _SUFFIXES and suffix.lower() not in system.old_formats:
        raise FontError("this system's programs cannot use its format")
    # Systems pass over hidden files.
    return Path(digest(content), (source.stem.lstrip(".") or "font") + suffix), content


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _unpacked(content: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    try:
        font = TTFont(io.BytesIO(content), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain := io.BytesIO())
    except Exception as error:  # a damaged font can make fontTools raise anything
        raise FontError(f"it cannot be unpacked ({describe_error(error)})") from error
    return plain.getvalue()
