"""Put the extension into a profile, keep it current, and take it out again.

Inkscape's Python cannot import fonttag, and a sandbox cannot start it. So the extension's folder
holds all that a search needs: fonttag's own source and a copy of the catalog.
"""

import json
import shutil
from contextlib import suppress
from pathlib import Path

import fonttag
from fonttag import Library
from fonttag.paths import replacing
from fonttag.search import extra_words
from fonttag_inkscape import RECORD
from fonttag_inkscape.extension.snapshot import CATALOG, Origin, SnapshotError

_PLUGIN = Path(__file__).parent
_LEFT_OUT = shutil.ignore_patterns("__pycache__", "models", "pictures", "training")


def extension_folder(profile: Path) -> Path:
    # Inkscape puts `extensions` on Python's path, where a folder named fonttag would hide ours.
    return profile / "extensions" / "fonttag-find-font"


def installed_profiles(library: Library) -> list[Path]:
    try:
        return list(map(Path, json.loads((library.home / RECORD).read_bytes())))
    except (FileNotFoundError, ValueError):
        return []


def install(library: Library, profile: Path) -> None:
    library.filled_catalog()
    uninstall(library, profile)
    _fill(library, extension_folder(profile))
    _record(library, [*installed_profiles(library), profile])


def uninstall(library: Library, profile: Path) -> bool:
    """False if it was not there."""
    _record(library, [other for other in installed_profiles(library) if other != profile])
    if found := extension_folder(profile).exists():
        shutil.rmtree(extension_folder(profile))
    return found


def keep_current(library: Library) -> None:
    """An extension that has been deleted, or installed from another library, is left alone."""
    now = _origin(library)
    for folder in map(extension_folder, installed_profiles(library)):
        with suppress(SnapshotError):
            then = Origin.read(folder)
            if then.home == now.home and then != now:
                _fill(library, folder)


def _fill(library: Library, folder: Path) -> None:
    catalog, origin = library.catalog(), _origin(library)
    for source, target in [
        (Path(fonttag.__file__).parent, folder / "fonttag"),
        (_PLUGIN / "extension", folder / "extension"),
        (_PLUGIN / "launcher", folder),
    ]:
        shutil.copytree(source, target, ignore=_LEFT_OUT, dirs_exist_ok=True)
    catalog.save(folder / CATALOG)
    origin.write(folder)


def _origin(library: Library) -> Origin:
    return Origin(str(library.home), library.revision, fonttag.__version__, extra_words(library))


def _record(library: Library, profiles: list[Path]) -> None:
    if not profiles:
        (library.home / RECORD).unlink(missing_ok=True)
        return
    with replacing(library.home / RECORD) as file:
        file.write(json.dumps(list(map(str, profiles))).encode())
