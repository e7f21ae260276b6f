"""The copies that programs use. Unlike a link, a copy stays on when its source moves."""

import hashlib
import io
import logging
from contextlib import suppress
from pathlib import Path

from fonttag import FontError, describe_error, font_bytes
from fonttag_fontmanager.activation.ledger import Activated, Ledger
from fonttag_fontmanager.activation.system import System, this_system
from fonttag_fontmanager.files import replace

log = logging.getLogger("fonttag")

_FOLDER = "fonttag"
_SUFFIXES = {b"\0\1\0\0": ".ttf", b"true": ".ttf", b"OTTO": ".otf", b"ttcf": ".ttc"}
_WEB = (b"wOFF", b"wOF2")


def install(ledger: Ledger, font: Activated) -> bool:
    """Make the copy, or bring it up to date. Gives whether there was anything to do."""
    system, old = this_system(), Path(font.copy)
    if font.copy and old.exists() and not font.has_source:
        return False
    place, content = _usable_copy(Path(font.source), system)
    copy = system.font_folders()[0].resolve() / _FOLDER / place
    if copy == old and copy.exists():
        system.register(copy)
        return False
    if font.copy:
        uninstall(ledger, font)
    font.copy = str(copy)
    ledger.fonts.append(font)
    ledger.save()
    try:
        replace(copy, content)
        system.register(copy)
    except BaseException:
        uninstall(ledger, font)
        raise
    return True


def uninstall(ledger: Ledger, font: Activated) -> None:
    copy = Path(font.copy)
    this_system().unregister(copy)
    if copy.is_file():
        if not _can_be_made_again(font):
            kept = ledger.home / "deactivated" / _digest(copy.read_bytes()) / copy.name
            replace(kept, copy.read_bytes())
            log.warning("there may be no other copy of %s, so it is kept as %s", copy.name, kept)
        copy.unlink()
    ledger.fonts.remove(font)


def _can_be_made_again(font: Activated) -> bool:
    """Its source may have gone or been written over, or the copy been edited."""
    with suppress(FontError, OSError):
        content = _usable_copy(Path(font.source), this_system())[1]
        return font.source != font.copy and content == Path(font.copy).read_bytes()
    return False


def _usable_copy(source: Path, system: System) -> tuple[Path, bytes]:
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
    return Path(_digest(content), (source.stem.lstrip(".") or "font") + suffix), content


def _digest(content: bytes) -> str:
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
