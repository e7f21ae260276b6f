"""The code that Inkscape's Python runs, and its copy in the extension's folder."""

import os
import shutil
import zlib
from pathlib import Path

import fonttag
from fonttag.paths import replacing

ENGINE_PARTS = ("__init__.py", "errors.py", "paths.py", "faces/*", "catalog/*", "search/**/*")
"""What the extension needs of the package `fonttag`."""

_PLUGIN = Path(__file__).parent


def code_checksum() -> int:
    checksum = 0
    for name, source in (_modules() | _launcher()).items():
        checksum = zlib.crc32(bytes(name) + source.read_bytes(), checksum)
    return checksum


def copy_code(folder: Path) -> str:
    """Leaves the modules that are in use as they are. Gives the name of the new ones' folder."""
    code = folder / f"code-{os.urandom(4).hex()}"
    for name, source in _modules().items():
        (code / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, code / name)
    for name, source in _launcher().items():
        with replacing(folder / name) as file:
            file.write(source.read_bytes())
    return code.name


def _modules() -> dict[Path, Path]:
    engine = _files(Path(fonttag.__file__).parent, *ENGINE_PARTS)
    return {"fonttag" / name: engine[name] for name in engine} | _files(_PLUGIN, "extension/**/*")


def _launcher() -> dict[Path, Path]:
    return _files(_PLUGIN / "launcher", "*")


def _files(root: Path, *patterns: str) -> dict[Path, Path]:
    """Each file under its name in `root`."""
    found = sorted(path for pattern in patterns for path in root.glob(pattern) if path.is_file())
    return {path.relative_to(root): path for path in found if path.suffix != ".pyc"}
