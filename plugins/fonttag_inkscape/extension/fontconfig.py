"""The fontconfig library, through which Inkscape finds its fonts on every system.

It is called directly: `fc-match` is not everywhere, and knows nothing of Inkscape's own folders.
"""

import ctypes
import os
import sys
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_void_p, sizeof
from dataclasses import dataclass, field
from functools import cache
from itertools import count, repeat
from pathlib import Path
from typing import Any

_LIBRARY_NAMES = {"darwin": "libfontconfig.1.dylib", "win32": "libfontconfig-1.dll"}
_SYSTEM_FONTS, _APPLICATION_FONTS = 0, 1
_FOUND = _MATCH_PATTERN = 0


class _FontSet(ctypes.Structure):
    _fields_ = (("count", c_int), ("capacity", c_int), ("patterns", POINTER(c_void_p)))


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(_LIBRARY_NAMES.get(sys.platform, "libfontconfig.so.1"))
    library.FcConfigGetFonts.restype = library.FcFontSetSort.restype = POINTER(_FontSet)
    for function in (library.FcFontMatch, library.FcFontSetMatch, library.FcNameParse):
        function.restype = c_void_p
    return library


@dataclass(frozen=True)
class Font:
    """One of fontconfig's entries: a static face, a named instance or a whole variable font."""

    families: tuple[str, ...]
    styles: tuple[str, ...]
    postscript_name: str
    file: str
    format: str
    weight: float | None
    """On the OpenType scale. Like the width, it is None where a variable font has a range."""
    width: float | None
    slant: int
    pattern: int = field(compare=False)

    @classmethod
    def read(cls, pattern: int) -> "Font":
        weight = _number(pattern, b"weight")
        return cls(
            families=_strings(pattern, b"family"),
            styles=_strings(pattern, b"style"),
            postscript_name="".join(_strings(pattern, b"postscriptname")),
            file="".join(_strings(pattern, b"file")),
            format="".join(_strings(pattern, b"fontformat")),
            weight=None if weight is None else _library().FcWeightToOpenType(round(weight)),
            width=_number(pattern, b"width"),
            slant=round(_number(pattern, b"slant") or 0),
            pattern=pattern,
        )


class Installed:
    """The system's fonts, and those in some more folders."""

    def __init__(self, more_folders: Iterable[Path] = ()) -> None:
        library = _library()
        for folder in more_folders:
            library.FcConfigAppFontAddDir(None, os.fsencode(folder))
        library.FcConfigReference(None)  # the patterns must outlive a reload by GTK
        sets = (library.FcConfigGetFonts(None, n) for n in (_SYSTEM_FONTS, _APPLICATION_FONTS))
        self._sets = [fonts.contents for fonts in sets if fonts]
        self._all = [pattern for fonts in self._sets for pattern in fonts.patterns[: fonts.count]]
        named: dict[bytes, list[int]] = defaultdict(list)
        for pattern, family in _every_string(self._all, b"family"):
            named[family].append(pattern)
        self._patterns: dict[str, list[int]] = defaultdict(list)
        for family, patterns in named.items():
            self._patterns[_fold(family.decode(errors="replace"))] += patterns

    def patterns(self, family: str) -> list[int]:
        return self._patterns.get(_fold(family), [])

    def outside(self, files: Container[str]) -> Iterator[Font]:
        """The entries of all other files."""
        own = _nth_strings(self._all, b"file", 0)
        return (Font.read(each) for each, file in own if file.decode(errors="replace") not in files)

    def fallbacks(self, family: str) -> list[int]:
        """The family or alias, and enough other families to write whatever any can.

        Sorting is slow, so one font stands for each family.
        """
        sets = _font_set([patterns[0] for patterns in self._patterns.values()])
        with _request(family, substitute=True) as request:
            found = _library().FcFontSetSort(None, byref(sets), 1, request, 1, None, byref(c_int()))
        firsts = found.contents.patterns[: found.contents.count]
        names = (name.decode(errors="replace") for _, name in _nth_strings(firsts, b"family", 0))
        return [pattern for name in names for pattern in self.patterns(name)]

    def hide_all_but(self, patterns: Iterable[int]) -> None:
        """Pango font maps that are made from now on see only these."""
        for fonts in self._sets:
            fonts.count = 0
        for pattern in dict.fromkeys(patterns):
            _library().FcFontSetAdd(byref(self._sets[0]), c_void_p(pattern))


def best_match(fonts: Sequence[Font], family: str, weight: int, slant: int, width: int) -> Font:
    """The one of these fonts that a request gets. There must be at least one."""
    library = _library()
    weight = library.FcWeightFromOpenType(weight)
    sets = _font_set([font.pattern for font in fonts])
    traits = f":weight={weight}:slant={slant}:width={width}:variable=dontcare"
    with (
        _request(family, traits) as request,
        _owned(library.FcFontSetMatch(None, byref(sets), 1, request, byref(c_int()))) as font,
    ):
        return Font.read(font.value or 0)


def real_family(family: str) -> str:
    """The family that is drawn for an alias such as sans-serif, or for a missing font."""
    with (
        _request(family, substitute=True) as request,
        _owned(_library().FcFontMatch(None, request, byref(c_int()))) as font,
    ):
        return _strings(font.value, b"family")[0] if font.value else family


@contextmanager
def _request(family: str, traits: str = "", *, substitute: bool = False) -> Iterator[c_void_p]:
    with _owned(_library().FcNameParse(traits.encode())) as request:
        _library().FcPatternAddString(request, b"family", family.encode())
        if substitute:
            _library().FcConfigSubstitute(None, request, _MATCH_PATTERN)
        _library().FcDefaultSubstitute(request)
        yield request


@contextmanager
def _owned(pattern: int | None) -> Iterator[c_void_p]:
    try:
        yield c_void_p(pattern)
    finally:
        if pattern:
            _library().FcPatternDestroy(c_void_p(pattern))


def _font_set(patterns: Sequence[int]) -> Any:
    array = (c_void_p * len(patterns))(*patterns)
    return ctypes.pointer(_FontSet(len(patterns), len(patterns), array))


def _fold(name: str) -> str:
    """fontconfig compares names without case and spaces."""
    return name.casefold().replace(" ", "")


def _nth_strings(patterns: Sequence[int], name: bytes, n: int) -> list[tuple[int, bytes]]:
    """Of each pattern that has so many. `map` loops in C, which matters for 100,000 fonts."""
    values = (c_char_p * len(patterns))()
    places = map(byref, repeat(values), range(0, sizeof(values), sizeof(c_char_p)))
    get = _library().FcPatternGetString
    list(map(get, map(c_void_p, patterns), repeat(name), repeat(n), places))
    return [(pattern, text) for pattern, text in zip(patterns, values[:], strict=True) if text]


def _every_string(patterns: Sequence[int], name: bytes) -> Iterator[tuple[int, bytes]]:
    for n in count():
        if not (found := _nth_strings(patterns, name, n)):
            return
        yield from found
        patterns = [pattern for pattern, _ in found]


def _strings(pattern: int, name: bytes) -> tuple[str, ...]:
    get, value = _library().FcPatternGetString, c_char_p()
    found: list[str] = []
    while get(c_void_p(pattern), name, len(found), byref(value)) == _FOUND:
        found.append((value.value or b"").decode(errors="replace"))
    return tuple(found)


def _number(pattern: int, name: bytes) -> float | None:
    value = c_double()
    found = _library().FcPatternGetDouble(c_void_p(pattern), name, 0, byref(value)) == _FOUND
    return value.value if found else None
