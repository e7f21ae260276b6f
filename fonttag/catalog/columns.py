"""Named arrays in one file that is mapped into memory, so that only what is used gets read."""

import json
import math
import mmap
import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from fonttag.paths import replacing

Arrays = Mapping[str, NDArray[Any]]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]

_ALIGNMENT = 64


def write_columns(path: Path, header: Mapping[str, Any], arrays: Arrays) -> None:
    shapes = {name: (array.dtype.str, array.shape) for name, array in arrays.items()}
    with replacing(path) as file:
        file.write(json.dumps([header, shapes]).encode() + b"\n")
        for array in arrays.values():
            file.write(bytes(-file.tell() % _ALIGNMENT))
            file.write(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)


def read_columns(path: Path) -> tuple[dict[str, Any], Arrays]:
    """Raises OSError, or ValueError if the file is damaged."""
    with path.open("rb") as file:
        header, shapes = json.loads(file.readline())
        offset, content = file.tell(), _content(file)
    arrays = {}
    for name, (kind, shape) in shapes.items():
        offset += -offset % _ALIGNMENT
        arrays[name] = np.frombuffer(content, kind, math.prod(shape), offset).reshape(shape)
        offset += arrays[name].nbytes
    return header, arrays


def _content(file: BinaryIO) -> mmap.mmap | bytes:
    if sys.platform == "win32":  # there nobody could replace or delete a file that is mapped
        file.seek(0)
        return file.read(os.fstat(file.fileno()).st_size)
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


class Texts:
    """A column of strings that is searched and indexed without decoding the rest."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._bytes, self._starts = arrays[name].data, arrays[f"{name}.starts"]

    @staticmethod
    def pack(name: str, texts: Iterable[str]) -> Arrays:
        """The arrays to store. A zero byte stands before and after each string."""
        packed = np.frombuffer(_encode("\0".join(["", *texts, ""])), np.uint8)
        return {name: packed, f"{name}.starts": np.flatnonzero(packed == 0)}

    def __getitem__(self, at: int) -> str:
        return _decode(self._bytes[self._starts[at] + 1 : self._starts[at + 1]])

    def all(self) -> list[str]:
        return _decode(self._bytes).split("\0")[1:-1]

    def equal_to(self, text: str) -> Rows:
        return self._search(re.escape(_encode(text)) + b"(?=\0)")

    def starting_with(self, text: str) -> Rows:
        return self._search(re.escape(_encode(text)))

    def _search(self, pattern: bytes) -> Rows:
        found = [match.start() for match in re.finditer(b"\0" + pattern, self._bytes)]
        return np.searchsorted(self._starts, np.array(found, np.intp))


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _decode(data: memoryview) -> str:
    return str(data, "utf-8", "surrogatepass")
