"""Find the licence files that came with a font.

They go to other people, and a font may lie among anything at all. So every word of a file's name
must be of licences or of the font: "OFL.txt" and "Lato EULA.pdf", but not "drivers-license.pdf".
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from fonttag.errors import FontError
from fonttag.faces.face import Face
from fonttag.faces.names import typed_name
from fonttag.fonts.archives import archive_of, members

_SUFFIX = re.compile(r"\.(txt|md|pdf|rtf|html?|docx?)$", re.IGNORECASE)
_LICENCE = "licen[cs]es?|licensing|eula|copying|copyright|notice|ofl|ufl|[al]?gpl|lppl"
_BESIDE = (
    r"fonts?|open|sil|gust|ubuntu|apache|mit|bsd|gnu|faq|desktop|web|app|free|personal|commercial"
    r"|use|end|user|agreement|v?\d"
)
_FORMAT_FOLDER = re.compile(
    r"(static|variable|desktop|web|fonts?$|(open|true)type|[ot]t[fc]|woff2?|ps|tt)+", re.IGNORECASE
)
_MOST_LEVELS = 4


def licence_files(face: Face) -> list[Path]:
    """The nearest ones to the first of its files that has any."""
    names = {typed_name(face.family), *map(typed_name, face.family.split())}
    word = "|".join([_BESIDE, *map(re.escape, names)])
    pattern = re.compile(f"(?:{word})*(?:{_LICENCE})(?:{word}|{_LICENCE})*")
    for path in face.paths:
        for folder in _folders(path, face.family):
            named = {
                file: typed_name(_SUFFIX.sub("", file.name)) for file in files_in(folder, path)
            }
            if found := [file for file, name in named.items() if pattern.fullmatch(name)]:
                return sorted(found)
    return []


def files_in(folder: Path, font: Path) -> list[Path]:
    """Of a folder above the font, on the disk or in its zip. Links could lead anywhere."""
    with suppress(OSError, FontError):
        if archive := archive_of(font):
            return [Path(each) for each in members(archive) if Path(each).parent == folder]
        with os.scandir(folder) as entries:
            return [Path(each) for each in entries if each.is_file(follow_symlinks=False)]
    return []


def _folders(font: Path, family: str) -> Iterator[Path]:
    """The font's folder, and those above it for as long as they are of the same download."""
    archive = archive_of(font)
    for folder in font.parents[:_MOST_LEVELS]:
        yield folder
        name = typed_name(folder.name)
        is_part = name not in ("font", "fonts") and _FORMAT_FOLDER.fullmatch(name)
        is_inside = (
            archive or is_part or typed_name(folder.parent.name).startswith(typed_name(family))
        )
        if folder == archive or not is_inside:
            return
