"""GIMP's tags.xml, edited as text: a tree of a large library's tags would take gigabytes."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Set
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, tostring
from xml.parsers import expat

from fonttag.hosts import Change, Marks
from fonttag_fontmanager.files import parsing, replace
from fonttag_fontmanager.marks import by_font, gather

# Brushes, patterns and the like have checksums. A comment is matched only to be passed over.
_START = rb'(?s)<(?:resource\s+identifier="(%b)"\s+checksum="\(null\)"\s*(/?)>|!--.*?-->)'
_FEW = 200
_END = re.compile(rb"</resource\s*>")
_TAG = re.compile(rb"\s*<tag>([^<]+)</tag>")


class Entry(NamedTuple):
    identifier: str
    start: int
    """Where its tags begin, or the slash of an entry that closes itself."""
    end: int
    closes_itself: bool


class TagsFile:
    def __init__(self, path: Path) -> None:
        self.path, self.content = path, path.read_bytes()

    def check(self) -> None:
        def root(name: str, attributes: object) -> None:
            parser.StartElementHandler = None
            if name != "tags":
                raise KeyError("<tags>")

        parser = expat.ParserCreate()
        parser.StartElementHandler = root
        with parsing(self.path):
            parser.Parse(self.content, True)

    def entries(self, only: Set[str] | None = None) -> Iterator[Entry]:
        """The fonts."""
        identifiers = [rb'[^"]*']
        if only is not None and len(only) <= _FEW:  # these, and all that are written with escapes
            identifiers = [*(re.escape(each.encode()) for each in only), rb'[^"&]*+&[^"]*']
        at, starts = 0, re.compile(_START % b"|".join(identifiers))
        with parsing(self.path):
            while start := starts.search(self.content, at):
                at = start.end()
                if start[1] is None:
                    continue
                if not start[2]:
                    if not (end := _END.search(self.content, at)):
                        raise KeyError("</resource>")
                    at = end.start()
                identifier = _text(start[1])
                if only is None or identifier in only:
                    yield Entry(identifier, start.end() - 2 * len(start[2]), at, bool(start[2]))

    def marks(self, entries: Iterable[Entry]) -> Marks:
        return gather(
            (_tag(tag), entry.identifier)
            for entry in entries
            for tag in _TAG.findall(self.content, entry.start, entry.end)
        )

    def write(self, entries: Iterable[Entry], change: Change) -> None:
        replace(self.path, *self._pieces(entries, change))

    def _pieces(self, entries: Iterable[Entry], change: Change) -> Iterator[bytes | memoryview]:
        added, removed = by_font(change.added), by_font(change.removed)
        content, at = memoryview(self.content), 0
        for identifier, start, end, closes_itself in entries:
            gained, lost = added.get(identifier, ()), removed.get(identifier, ())
            if gained or lost:
                kept = b"" if closes_itself else _without(self.content[start:end], lost)
                tags = b"".join([kept.rstrip(), *map(_element, gained), b"\n  "])
                yield content[at:start]
                yield b">%b</resource>" % tags if closes_itself else tags
                at = end
        yield content[at:]


@cache
def spelled(tag: str) -> str:
    """GIMP ignores case, takes accented letters apart and drops the commas of every script."""
    characters = unicodedata.normalize("NFKC", tag).lower()
    return "".join(each for each in characters if not unicodedata.name(each, "").endswith("COMMA"))


def _without(tags: bytes, lost: Container[str]) -> bytes:
    return _TAG.sub(lambda tag: b"" if _tag(tag[1]) in lost else tag[0], tags) if lost else tags


@cache
def _tag(written: bytes) -> str:
    return spelled(_text(written))


@cache
def _element(tag: str) -> bytes:
    element = Element("tag")
    element.text = tag
    return b"\n    " + tostring(element, "unicode").encode()


def _text(written: bytes) -> str:
    return fromstring(b"<a>%b</a>" % written).text or "" if b"&" in written else written.decode()
