"""Reading and replacing the files of other programs."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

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
    except (ValueError, SyntaxError, LookupError, TypeError, AttributeError, ExpatError) as error:
        cause = f"no {error}" if isinstance(error, KeyError) else error
        raise FonttagError(f"{path} cannot be understood ({cause}) and was left alone") from error


def names_in(value: object) -> list[str]:
    if not (isinstance(value, list) and all(isinstance(name, str) for name in value)):
        raise TypeError("a list of names is something else")
    return value


@contextmanager
def transaction(path: Path, mode: str = "rw") -> Iterator[sqlite3.Connection]:
    address = f"file:{quote(bytes(path), safe='')}?mode={mode}"  # as_uri fails on a network share
    try:
        with closing(sqlite3.connect(address, uri=True)) as db, db:
            yield db
    except sqlite3.Error as error:
        raise FonttagError(f"{path} cannot be used ({error}) and was left alone") from error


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


def replace(path: Path, *content: bytes | memoryview) -> None:
    """Writes all or nothing. A symbolic link stays one, and the file keeps its permissions."""
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.writelines(content)
