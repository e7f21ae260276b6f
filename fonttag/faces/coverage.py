"""Sets of code points, kept as the sorted edges of their ranges, and the texts they can write."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence, Set
from functools import cache

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]

_CODE_POINT_BITS = 21
_NO_GLYPH = ("Zs", "Zl", "Zp", "Cc", "Cf")
_WEB_SUFFIXES = (".woff", ".woff2")


def pack_coverage(code_points: Set[int]) -> bytes:
    points = np.fromiter(code_points, "<u4", len(code_points))
    points = points[points <= 0x10FFFF]
    return np.setxor1d(points, points + 1, assume_unique=True).astype("<u4").tobytes()


def count_covered(packed: bytes) -> int:
    edges = np.frombuffer(packed, "<u4")
    return int((edges[1::2] - edges[::2]).sum())


def unite(packed: Iterable[bytes]) -> bytes:
    edges = np.frombuffer(b"".join(packed), "<u4")
    starts, stops = np.sort(edges[::2]), np.sort(edges[1::2])
    gaps = starts[1:] > stops[:-1]
    kept = starts[:1], starts[1:][gaps], stops[:-1][gaps], stops[-1:]
    return np.sort(np.concatenate(kept)).tobytes()


def is_web_font(path: object) -> bool:
    """A page takes each character from whichever of a face's web fonts has it."""
    return str(path).lower().endswith(_WEB_SUFFIXES)


def join_coverages(packed: Sequence[bytes]) -> Numbers:
    """Many sets in one sorted array: each set's number stands above its code points' bits."""
    numbers = np.repeat(np.arange(len(packed)), [len(each) // 4 for each in packed])
    edges = np.frombuffer(b"".join(packed), "<u4")
    joined: Numbers = numbers.astype(np.int64) << _CODE_POINT_BITS | edges
    return joined


def coverage_at(joined: Numbers, number: int) -> bytes:
    """One of the joined sets, packed."""
    start, stop = np.searchsorted(joined, np.array([number, number + 1]) << _CODE_POINT_BITS)
    return (joined[start:stop] % (1 << _CODE_POINT_BITS)).astype("<u4").tobytes()


def can_write(packed: bytes, text: str) -> bool:
    """A letter that the set lacks is still written if it has the base and the marks."""
    edges = np.frombuffer(packed, "<u4").astype(np.uint32, copy=False).data

    def has(code: int) -> bool:
        parts = _parts(code)
        return bisect_right(edges, code) % 2 == 1 or (bool(parts) and all(map(has, parts)))

    return all(map(has, _code_points(text)))


def writing(joined: Numbers, count: int, text: str) -> NDArray[np.bool_]:
    """`can_write` for each of the `count` joined sets."""
    codes, found = set(_code_points(text)), np.zeros(count, bool)
    accented = set(filter(_parts, codes))
    left = _holding(joined, np.arange(count, dtype=np.int64), codes - accented)
    # Most fonts have all the letters, or all their parts. Only the rest go letter by letter.
    apart = unicodedata.normalize("NFD", "".join(map(chr, accented)))
    for enough in (accented, set(map(ord, apart))):
        found[_holding(joined, left, enough)] = True
        left = left[~found[left]]
    for code in accented:
        left = _composing(joined, left, code)
    found[left] = True
    return found


def _holding(joined: Numbers, sets: Numbers, codes: Set[int]) -> Numbers:
    edges = np.frombuffer(pack_coverage(codes), "<u4").astype(np.int64)
    for start, stop in edges.reshape(-1, 2):
        base = sets << _CODE_POINT_BITS
        after = np.searchsorted(joined, base | start, "right")
        inside = after % 2 == 1
        sets = sets[inside][joined[after[inside]] >= base[inside] + stop]
    return sets


def _composing(joined: Numbers, sets: Numbers, code: int) -> Numbers:
    whole: NDArray[np.bool_] = (
        np.searchsorted(joined, sets << _CODE_POINT_BITS | code, "right") % 2 == 1
    )
    if whole.all() or not (parts := _parts(code)):
        return sets[whole]
    rest = sets[~whole]
    for part in parts:
        rest = _composing(joined, rest, part)
    return np.sort(np.concatenate([sets[whole], rest]))


@cache
def _parts(code: int) -> tuple[int, ...]:
    """The base and the mark that a shaper draws in place of a missing letter."""
    parts = unicodedata.decomposition(chr(code))
    if parts.startswith("<") or "가" <= chr(code) <= "힣":  # loose jamo make no syllable
        return ()
    return tuple(int(part, 16) for part in parts.split())


def _code_points(text: str) -> Iterable[int]:
    """Spaces, joiners and variation selectors need no glyph."""
    for c in unicodedata.normalize("NFC", text):
        if unicodedata.category(c) not in _NO_GLYPH and not "\ufe00" <= c <= "\ufe0f":
            yield ord(c)
