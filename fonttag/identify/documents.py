"""Read a PDF or an SVG in a worker, so that a hostile one costs only its own answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

from fonttag.identify.cutting import Box
from fonttag.identify.opening import Picture, PictureError, read_whole
from fonttag.scanning.worker import Allowance, CrashError, OvertimeError, Workers

CPU_SECONDS, MEMORY = 30, 1500 << 20
_HEAD = 1024

_open: Any = None
"""In the worker: the `Pdf` or the `Svg`. Both raise ValueError with the reason."""


@dataclass
class UsedFont:
    name: str
    box: Box
    pages: list[int]
    size: float = 0
    """Its largest, on the first of its pages."""
    embedded: bool = False
    says_it: bool = False
    """Whether it writes the words that were asked for."""


@dataclass
class Contents:
    fonts: list[UsedFont]
    drawn: list[int]
    """The pages that may show lettering besides the text of named fonts."""


class Document:
    def __init__(self, name: Path, worker: Workers, kind: str, content: bytes, text: str) -> None:
        self.name, self._worker = name, worker
        self.contents: Contents = self._ask(_read, kind, content, text)

    def draw(self, page: int, font: str | None = None) -> Picture | None:
        """Only this font's text; without one, all but the named fonts' text. None if blank."""
        picture: Picture | None = self._ask(_draw, page, font)
        return picture

    def _ask(self, function: Any, *arguments: object) -> Any:
        try:
            return self._worker.submit(function, *arguments).result()
        except OvertimeError:
            cause = f"it takes more than {CPU_SECONDS} seconds"
        except (CrashError, MemoryError):
            cause = f"it crashes the reader, or takes more than {MEMORY >> 20} MB of memory"
        except Exception as error:  # each reader fails in ways of its own
            cause = str(error)
        raise PictureError(f"cannot read {self.name}: {cause}")


@contextmanager
def open_document(file: BinaryIO, name: Path, text: str) -> Iterator[Document | None]:
    """None if the file is neither a PDF nor an SVG, whatever it is called."""
    head = file.read(_HEAD)
    file.seek(0)
    start = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    is_svg = start.startswith((b"<", b"\x1f\x8b"))
    if is_svg or start.startswith(b"%PDF-") or b"\n%PDF-" in head:
        with Workers(1, Allowance(CPU_SECONDS, MEMORY)) as worker:
            yield Document(name, worker, "Svg" if is_svg else "Pdf", read_whole(file, name), text)
    else:
        yield None


def _read(kind: str, content: bytes, text: str) -> Any:
    global _open
    _open = getattr(import_module(f"{__package__}.{kind.lower()}"), kind)(content)
    return _open.contents(text)


def _draw(page: int, font: str | None) -> Any:
    return _open.draw(page, font)
