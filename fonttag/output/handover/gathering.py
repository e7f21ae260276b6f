"""Choose the files of a hand-over, and their names in it: a folder for each family."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from fonttag.faces.face import Face
from fonttag.output.handover.licence_files import files_in, licence_files

SPECIMEN = "specimen.html"

# What some system refuses in a name, as the receiver's is not known.
_REFUSED = re.compile(r'[\0-\x1f\x7f"*/:<>?\\|\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_STEM = 60
_TYPE_1, _METRICS = (".pfb", ".pfa"), (".afm", ".pfm")


def gather(faces: Iterable[Face]) -> dict[str, Path]:
    """Each file under its name in the hand-over. No two names differ only in letter case."""
    found: dict[tuple[str, Path], str] = {}
    folders, seen, taken = dict[str, str](), set[Path](), {SPECIMEN}
    for face in faces:
        if face.path in seen:
            continue
        seen.add(face.path)
        if face.family not in folders:
            folders[face.family] = _free(_portable(face.family), "", taken)
        folder = folders[face.family]
        for path in (*_font_files(face), *licence_files(face)):
            if (folder, path) not in found:
                name = PurePosixPath(_portable(path.stem) + _REFUSED.sub("_", path.suffix))
                found[folder, path] = _free(f"{folder}/{name.stem}", name.suffix, taken)
    return {name: path for (_, path), name in found.items()}


def _font_files(face: Face) -> list[Path]:
    """A web font may be cut into subsets, and a Type 1 font keeps its kerning in another file."""
    path, subsets = face.path, dict[bytes, Path]()
    for copy in face.copies:
        if (copy.path.parent, copy.path.suffix) == (path.parent, path.suffix):
            subsets.setdefault(copy.coverage, copy.path)
    beside = files_in(path.parent, path) if path.suffix.lower() in _TYPE_1 else []
    metrics = [
        each for each in beside if each.stem == path.stem and each.suffix.lower() in _METRICS
    ]
    return [*subsets.values(), *metrics]


def _portable(name: str) -> str:
    name = _REFUSED.sub("_", name)[:_LONGEST_STEM].strip(". ")
    return f"_{name}" if not name or _DEVICE.match(name) else name


def _free(stem: str, suffix: str, taken: set[str]) -> str:
    name, number = stem + suffix, 1
    while name.casefold() in taken:
        name = f"{stem} ({(number := number + 1)}){suffix}"
    taken.add(name.casefold())
    return name
