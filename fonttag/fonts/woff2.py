"""Rebuild WOFF2's packed outlines with NumPy.

fontTools does this a point at a time, which takes longer than all the rest of a scan. The tables
made here are for drawing only: they drop the hinting and give every coordinate two bytes.
"""

import struct

import numpy as np
from fontTools.ttLib.woff2 import unpack255UShort
from numpy.typing import NDArray

_HEADER = struct.Struct(">4H7L")
_ARGS_ARE_WORDS, _MORE_COMPONENTS, _HAS_INSTRUCTIONS = 0x1, 0x20, 0x100
_TRANSFORM_BYTES = {0x8: 2, 0x40: 4, 0x80: 8}
# The bytes that a point takes, by the low seven bits of its flag.
_POINT_BYTES = np.repeat([1, 2, 3, 4], [84, 36, 4, 4])


class _Stream:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def number(self) -> int:
        window = self.data[self.at : self.at + 3]
        value, rest = unpack255UShort(window)
        self.at += len(window) - len(rest)
        return int(value)

    def take(self, size: int) -> bytes:
        self.at += size
        return self.data[self.at - size : self.at]


def rebuild_outlines(packed: bytes) -> tuple[bytes, bytes]:
    """The `glyf` table and its long-format `loca` from a transformed `glyf` table."""
    _, _, count, _, *sizes = _HEADER.unpack_from(packed)
    table = _Stream(packed[_HEADER.size :])
    contours, lengths, flags, moves, components, boxes, _ = (_Stream(table.take(n)) for n in sizes)
    has_box = np.unpackbits(np.frombuffer(boxes.take((count + 31) // 32 * 4), np.uint8))
    point_flags = np.frombuffer(flags.data, np.uint8).astype(np.int64)
    point_offsets = np.concatenate([[0], np.cumsum(_POINT_BYTES[point_flags & 0x7F])])

    glyphs: list[bytes] = []
    simple: list[tuple[int, bytes, list[int], int]] = []
    point_bytes, first = [], 0
    for glyph, contour_count in enumerate(struct.unpack(f">{count}h", contours.data)):
        box = boxes.take(8) if has_box[glyph] else b""
        glyphs.append(
            b"\xff\xff" + box + _composite(components, moves) if contour_count < 0 else b""
        )
        if contour_count > 0:
            ends, last = [], -1
            for _ in range(contour_count):
                last += lengths.number()
                ends.append(last)
            point_bytes.append(moves.take(point_offsets[first + last + 1] - point_offsets[first]))
            moves.number()  # the length of its instructions
            simple.append((glyph, box, ends, first))
            first += last + 1

    if simple:
        steps = _steps(point_flags & 0x7F, b"".join(point_bytes), point_offsets[:-1])
        bounds = _bounds(steps, np.array([start for *_, start in simple]))
        on_curve = (point_flags < 0x80).astype(np.uint8).tobytes()
        xs, ys = (axis.astype(">i2").tobytes() for axis in steps)
        for (glyph, box, ends, start), bound in zip(simple, bounds, strict=True):
            stop = start + ends[-1] + 1
            head = struct.pack(f">h8s{len(ends)}HH", len(ends), box or bound.tobytes(), *ends, 0)
            words = slice(2 * start, 2 * stop)
            glyphs[glyph] = head + on_curve[start:stop] + xs[words] + ys[words]
    return b"".join(glyphs), np.cumsum([0, *map(len, glyphs)]).astype(">u4").tobytes()


def _composite(components: _Stream, moves: _Stream) -> bytes:
    start, flags, hinted = components.at, _MORE_COMPONENTS, False
    while flags & _MORE_COMPONENTS:
        (flags,) = struct.unpack(">H", components.take(2))
        transform = next((size for bit, size in _TRANSFORM_BYTES.items() if flags & bit), 0)
        components.take((6 if flags & _ARGS_ARE_WORDS else 4) + transform)
        hinted |= bool(flags & _HAS_INSTRUCTIONS)
    if hinted:
        moves.number()
    return components.data[start : components.at] + b"\0\0"


def _steps(flag: NDArray[np.int64], data: bytes, at: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each point's (x, y) step, from the triplet encoding of the WOFF2 specification."""
    padded = np.frombuffer(data + bytes(3), np.uint8).astype(np.int64)
    a, b, c, d = (padded[at + i] for i in range(4))
    kinds = [flag < 10, flag < 20, flag < 84, flag < 120, flag < 124]
    nibbles, octets = flag - 20, flag - 84
    x = [0, ((flag - 10) >> 1 << 8) + a, 1 + (nibbles & 0x30) + (a >> 4)]
    x += [1 + (octets // 12 << 8) + a, (a << 4) + (b >> 4)]
    y = [(flag >> 1 << 8) + a, 0, 1 + ((nibbles & 0x0C) << 2) + (a & 0x0F)]
    y += [1 + (octets % 12 >> 2 << 8) + b, ((b & 0x0F) << 8) + c]
    sizes = np.stack([np.select(kinds, x, (a << 8) + b), np.select(kinds, y, (c << 8) + d)])
    positive = np.stack([flag & 1, np.where(kinds[0], flag, flag >> 1) & 1])
    return np.where(positive, sizes, -sizes)


def _bounds(steps: NDArray[np.int64], starts: NDArray[np.int64]) -> NDArray[np.int16]:
    """Each glyph's (xMin, yMin, xMax, yMax), big-endian."""
    walk = np.cumsum(steps, axis=1)
    origins = walk[:, starts] - steps[:, starts]
    extremes = [pick.reduceat(walk, starts, axis=1) - origins for pick in (np.minimum, np.maximum)]
    return np.concatenate(extremes).T.astype(">i2")
