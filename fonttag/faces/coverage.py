"""Sets of code points, kept as the sorted edges of their ranges."""

import unicodedata
from collections.abc import Iterable, Sequence, Set

import numpy as np
from numpy.typing import NDArray

_CODE_POINT_BITS = 21
_NO_GLYPH = ("Zs", "Zl", "Zp", "Cc", "Cf")


def pack_coverage(code_points: Set[int]) -> bytes:
    points = np.fromiter(code_points, "<u4", len(code_points))
    points = points[points <= 0x10FFFF]
    return np.setxor1d(points, points + 1, assume_unique=True).astype("<u4").tobytes()


def count_covered(packed: bytes) -> int:
    edges = np.frombuffer(packed, "<u4")
    return int((edges[1::2] - edges[::2]).sum())


def join_coverages(packed: Sequence[bytes]) -> NDArray[np.int64]:
    """Many sets in one sorted array: each set's number stands above its code points' bits."""
    numbers = np.repeat(np.arange(len(packed)), [len(each) // 4 for each in packed])
    edges = np.frombuffer(b"".join(packed), "<u4")
    joined: NDArray[np.int64] = numbers.astype(np.int64) << _CODE_POINT_BITS | edges
    return joined


def coverage_at(joined: NDArray[np.int64], number: int) -> bytes:
    """One of the joined sets, packed."""
    start, stop = np.searchsorted(joined, np.array([number, number + 1]) << _CODE_POINT_BITS)
    return (joined[start:stop] % (1 << _CODE_POINT_BITS)).astype("<u4").tobytes()


def can_write(packed: bytes, text: str) -> bool:
    return bool(writing(join_coverages([packed]), 1, text)[0])


def writing(joined: NDArray[np.int64], count: int, text: str) -> NDArray[np.bool_]:
    """Which of the `count` joined sets can write the text."""
    return covering(joined, count, _code_points(text))


def _code_points(text: str) -> set[int]:
    """Spaces, joiners and variation selectors need no glyph."""
    return {
        ord(c)
        for c in unicodedata.normalize("NFC", text)
        if unicodedata.category(c) not in _NO_GLYPH and not "\ufe00" <= c <= "\ufe0f"
    }


def covering(
    joined: NDArray[np.int64], count: int, code_points: Iterable[int]
) -> NDArray[np.bool_]:
    """Which of the `count` joined sets hold every one of the code points."""
    left = np.arange(count, dtype=np.int64)
    edges = np.frombuffer(pack_coverage(set(code_points)), "<u4").astype(np.int64)
    for start, stop in edges.reshape(-1, 2):
        base = left << _CODE_POINT_BITS
        after = np.searchsorted(joined, base | start, "right")
        inside = after % 2 == 1
        left = left[inside][joined[after[inside]] >= base[inside] + stop]
    found = np.zeros(count, bool)
    found[left] = True
    return found
