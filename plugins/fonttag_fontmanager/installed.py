"""The library's fonts as fontconfig lists them, which is how most hosts come by their fonts."""

import re
import shutil
import subprocess
import zlib
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from fonttag import FonttagError
from fonttag.hosts import Tagging
from fonttag_fontmanager.files import config_home

ALIASES = "60-fonttag.conf"
_FORMAT = "%{file}\x1f%{index}\x1f%{family[0]}\x1f%{style[0]}\x1e"
# A family whose name holds a control character or broken UTF-8 fits in no host's file.
_LISTED = re.compile(
    "([^\x1e\x1f]+)\x1f([0-9]+)\x1f([^\0-\x1f\ud800-\udfff\ufffe\uffff]+)\x1f([^\x1e]*)\x1e"
)
_FACE_NUMBER_BITS = 0xFFFF  # the higher bits of an index number a variable font's instances


class ListedFont(NamedTuple):
    position: int
    family: str
    """fontconfig's name for the family, which may differ from the library's."""


_listings: WeakKeyDictionary[Tagging, list[ListedFont]] = WeakKeyDictionary()


def installed(tagging: Tagging) -> list[ListedFont]:
    """Asks fontconfig once for all hosts. Where there is none, every font counts as installed."""
    if tagging not in _listings:
        _listings[tagging] = (
            _listed(tagging)
            if tagging.fonts and shutil.which("fc-list")
            else [ListedFont(position, font.family) for position, font in enumerate(tagging.fonts)]
        )
    return _listings[tagging]


def settings_digest() -> str:
    """Font managers install and hide fonts by the user's fontconfig settings, and move no file."""
    digest = 0
    for file in sorted(config_home().glob("fontconfig/**/*.conf")):
        with suppress(OSError):
            digest = digest if file.name == ALIASES else zlib.crc32(file.read_bytes(), digest)
    return f"{digest:08x}"


def _listed(tagging: Tagging) -> list[ListedFont]:
    listing = subprocess.run(
        ["fc-list", "--format", _FORMAT],
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
    )
    if listing.returncode:
        raise FonttagError(f"fc-list failed with exit code {listing.returncode}")
    found: dict[tuple[int, str], None] = {}
    for path, index, family, style in _LISTED.findall(listing.stdout):
        if positions := tagging.in_file(path):
            number = int(index) & _FACE_NUMBER_BITS
            positions = [at for at in positions if tagging.fonts[at].number == number]
        else:
            positions = tagging.named(f"{family} {style}")
        for position in positions:
            found[position, family] = None
    return list(map(ListedFont._make, found))
