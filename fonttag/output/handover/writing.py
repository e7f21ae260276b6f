"""Write a hand-over whole or not at all, over nothing that is there."""

import os
import re
import shutil
import time
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from fonttag.catalog.collections import Collection
from fonttag.errors import FontError, FonttagError, UsageError, describe_error
from fonttag.faces.face import Face
from fonttag.fonts.archives import font_bytes
from fonttag.output.guard import check_output
from fonttag.output.handover import specimen
from fonttag.output.handover.gathering import SPECIMEN, gather
from fonttag.paths import AnyPath, full_path, replacing

_SPECIMENS = (".html", ".htm", ".pdf")
_NO_FOLDERS = re.compile(r"\.(png|jpg|svg|json|csv|txt|tar|t?gz|7z|rar)")

Contents = Iterator[tuple[str, bytes]]


@dataclass(frozen=True)
class HandOver:
    path: Path
    files: Sequence[str]
    """The names in the folder or zip. A specimen alone has none."""
    unsure: Sequence[tuple[str, str]]
    """Each family in it whose licence is not known to allow passing it on, and what it states."""
    missing: Sequence[str]
    """The members that were left out, as they are not in the library now."""

    def to_json(self) -> dict[str, object]:
        unsure = [{"family": family, "licence": licence} for family, licence in self.unsure]
        return vars(self) | {"path": str(self.path), "unsure": unsure}


def hand_over(found: Collection, faces: Sequence[Face], to: AnyPath, text: str | None) -> HandOver:
    if not faces:
        raise UsageError(f"{found.name} has no font that is in the library now")
    target, suffix = _checked(to)
    try:
        if suffix in _SPECIMENS:
            with replacing(target) as file:
                file.write(specimen.alone(found.name, faces, text, suffix))
            return HandOver(target, [], [], found.missing)
        files = gather(faces)
        contents = _contents(files, specimen.web_page(found.name, faces, text))
        (_write_zip if suffix == ".zip" else _write_folder)(target, contents)
    except OSError as error:
        raise FonttagError(f"cannot write {to}: {error.strerror}") from error
    unsure = {face.family: str(face.licence) for face in faces if not face.licence.open}
    return HandOver(target, [SPECIMEN, *files], list(unsure.items()), found.missing)


def _checked(to: AnyPath) -> tuple[Path, str]:
    """The target, and the suffix that tells its kind. A folder has none."""
    if not os.fspath(to):
        raise UsageError("name a folder, or a .zip, .html or .pdf file")
    suffix = Path(to).suffix.lower()
    if suffix not in (".zip", *_SPECIMENS) and full_path(to).is_dir():
        return full_path(to), ""
    if os.path.lexists(os.path.expanduser(to)):  # noqa: PTH111
        raise UsageError(f"cannot write {to}: it exists; choose another name")
    if _NO_FOLDERS.fullmatch(suffix):
        raise UsageError(f"cannot write {to}: name a folder, or a .zip, .html or .pdf file")
    return check_output(to), suffix


def _contents(files: Mapping[str, Path], page: bytes) -> Contents:
    yield SPECIMEN, page
    for name, path in files.items():
        try:
            content = font_bytes(path)
        except (OSError, FontError) as error:
            raise FontError(f"cannot read {path} ({describe_error(error)})") from error
        yield name, content


def _write_zip(target: Path, contents: Contents) -> None:
    with replacing(target) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in contents:
            member = zipfile.ZipInfo(name, time.localtime()[:6])
            member.external_attr = 0o100644 << 16  # else only its owner could read it
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def _write_folder(target: Path, contents: Contents) -> None:
    with ExitStack() as undo:
        if not target.exists():
            target.mkdir()
            undo.callback(target.rmdir)
        with TemporaryDirectory(dir=target, prefix=".fonttag-") as unfinished:
            for name, content in contents:
                if os.path.lexists(there := target / name.partition("/")[0]):
                    raise UsageError(f"cannot write {there}: it exists; choose another folder")
                (file := Path(unfinished, name)).parent.mkdir(exist_ok=True)
                file.write_bytes(content)
            for entry in list(Path(unfinished).iterdir()):
                moved = entry.rename(target / entry.name)
                undo.callback(shutil.rmtree if moved.is_dir() else os.unlink, moved)
        undo.pop_all()
