"""Put the fonts inside zips among the files that a scan has found."""

from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from fonttag.errors import FontError
from fonttag.fonts.archives import LARGEST_MEMBER, archive_of, is_zip_name, members, zips_above
from fonttag.fonts.formats import is_font_name
from fonttag.paths import is_under
from fonttag.scanning.discovery import Stamp
from fonttag.scanning.report import Skipped
from fonttag.storage.files import KnownFile

MOST_FONTS = 5000
LARGEST_TOTAL = 4_000_000_000


@dataclass
class Contents:
    fonts: dict[str, Stamp] = field(default_factory=dict)
    """The plain files, and the fonts in zips, each of which has its zip's stamp."""
    zips: dict[str, tuple[Stamp, str | None]] = field(default_factory=dict)
    """Each zip's stamp, and the reason if it cannot be read."""
    skipped: list[Skipped] = field(default_factory=list)


def look_inside(
    files: Mapping[str, Stamp], known: Mapping[str, KnownFile], named: Container[str]
) -> Contents:
    """A zip that is `known` as it is now stays closed. Only a `named` one is missed for fonts."""
    contents, known_in = Contents(), defaultdict(list)
    for path in known:
        for archive in zips_above(path):
            known_in[archive].append(path)
    for path, stamp in files.items():
        is_part = archive_of(path) is not None
        if not (is_part or is_zip_name(path)):
            contents.fonts[path] = stamp
            continue
        if not is_part and path in known and known[path].stamp == stamp:
            fonts, reason = known_in[path], known[path].reason
        else:
            try:
                fonts, reason = _fonts_in(path), None
            except FontError as error:
                fonts, reason = [], str(error)
            except OSError as error:  # it may pass, so the next scan tries again
                fonts, reason, stamp = [], f"it cannot be read: {error.strerror}", ""
        contents.fonts |= dict.fromkeys(fonts, stamp)
        if not is_part:
            contents.zips[path] = stamp, reason
        if reason or (not fonts and path in named):
            contents.skipped.append(Skipped(Path(path), reason or "it holds no fonts"))
    return contents


def is_in_zip(path: str) -> bool:
    """Whether a path that leads into a zip has fonts, or an error for the scan to report."""
    try:
        return bool(_fonts_in(path))
    except (FontError, OSError):
        return True


def _fonts_in(path: str) -> list[str]:
    """The fonts in a zip or a part of one. An inner zip counts, so that the user hears of it."""
    sizes = {
        inner: member.file_size
        for inner, member in members(archive_of(path) or Path(path)).items()
        if (is_font_name(inner) or is_zip_name(inner)) and is_under(inner, {path})
    }
    if len(sizes) > MOST_FONTS:
        raise FontError(f"it holds more than {MOST_FONTS:,} fonts: unpack it")
    if sum(size for size in sizes.values() if size <= LARGEST_MEMBER) > LARGEST_TOTAL:
        raise FontError(f"its fonts unpack to more than {LARGEST_TOTAL // 10**9} GB: unpack it")
    return list(sizes)
