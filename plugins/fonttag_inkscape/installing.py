"""Put the extension into a profile, keep it current, and take it out again.

Inkscape's Python cannot import fonttag, and a sandbox cannot start it. So the extension's folder
holds all that a search needs: fonttag's own source and a copy of the catalog.
"""

import json
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

import fonttag
from fonttag import Library
from fonttag.paths import replacing
from fonttag_inkscape import RECORD, extension_folder, installed_profiles
from fonttag_inkscape.copying import code_checksum, copy_code
from fonttag_inkscape.extension.snapshot import CATALOG, Origin, SnapshotError
from fonttag_inkscape.stars import take_in


def install(library: Library, profile: Path) -> None:
    library.filled_catalog(installed=True)
    with _lock(library):
        _fill(library, extension_folder(profile), _origin(library))
        _record(library, list(dict.fromkeys([*installed_profiles(library), profile])))


def uninstall(library: Library, profile: Path) -> bool:
    """False if it was not there."""
    take_in(library, extension_folder(profile))
    _record(library, [other for other in installed_profiles(library) if other != profile])
    if found := extension_folder(profile).exists():
        shutil.rmtree(extension_folder(profile))
    return found


def keep_current(library: Library) -> None:
    """Leaves alone an extension that is deleted, or installed from another library or model."""
    with _lock(library):
        now = _origin(library)
        for folder in map(extension_folder, installed_profiles(library)):
            with suppress(SnapshotError):
                then = Origin.read(folder)
                follows = (then.home, then.model) == (now.home, now.model)
                if follows and then != now and library.is_tagged:
                    same_code = (then.version, then.checksum) == (now.version, now.checksum)
                    _fill(library, folder, replace(now, code=then.code) if same_code else now)


def _fill(library: Library, folder: Path, origin: Origin) -> None:
    """The origin is written last, so Inkscape never runs code that is half copied."""
    code = origin.code or copy_code(folder)
    library.catalog(update=False).save(folder / CATALOG)
    replace(origin, code=code).write(folder)
    for old in folder.iterdir():
        if old.is_dir() and old.name != code:
            shutil.rmtree(old, ignore_errors=True)  # what is in use goes at the next change


def _origin(library: Library) -> Origin:
    """To be read before the catalog: a change in between then only causes one more copy."""
    return Origin(
        str(library.home),
        library.revision,
        fonttag.__version__,
        library.extra_words(),
        str(library.model) if library.model else None,
        code_checksum(),
    )


def _lock(library: Library) -> FileLock:
    return FileLock(library.home / "inkscape.lock")


def _record(library: Library, profiles: list[Path]) -> None:
    if not profiles:
        (library.home / RECORD).unlink(missing_ok=True)
        return
    with replacing(library.home / RECORD) as file:
        file.write(json.dumps(list(map(str, profiles))).encode())
