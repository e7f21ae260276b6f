"""Reading and replacing the files of other programs."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from fonttag import FonttagError
from fonttag.paths import home_folder, replacing


def config_home() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or home_folder() / ".config").absolute()


def flatpak_config(application: str) -> Path:
    return home_folder() / ".var/app" / application / "config"


@contextmanager
def parsing(path: Path) -> Iterator[None]:
    """Turns whatever a file of the wrong shape raises into one message."""
    try:
        yield
    except (ValueError, SyntaxError, LookupError, TypeError, AttributeError) as error:
        cause = f"no {error}" if isinstance(error, KeyError) else error
        raise FonttagError(f"{path} cannot be understood ({cause}) and was left alone") from error


def read_xml(path: Path, root_name: str) -> ElementTree.Element:
    builder = ElementTree.TreeBuilder(insert_comments=True)
    with parsing(path):
        root = ElementTree.fromstring(path.read_bytes(), ElementTree.XMLParser(target=builder))
        if root.tag != root_name:
            raise KeyError(f"<{root_name}>")
    return root


def write_xml(path: Path, root: ElementTree.Element) -> None:
    content = ElementTree.tostring(root, encoding="unicode")
    replace(path, f"<?xml version='1.0' encoding='UTF-8'?>\n{content}\n".encode())


def replace(path: Path, content: bytes) -> None:
    """Writes all or nothing. A symbolic link stays one, and the file keeps its permissions."""
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(content)
