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
_POINT_BYTES = np.repeat(np.array([1, 2, 3, 4], np.uint8), [84, 36, 4, 4])
_POINTS_AT_ONCE = 1 << 16
_ONE_BYTE_NUMBERS = 253


class _Stream:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def number(self) -> int:
        if (first := self.data[self.at]) < _ONE_BYTE_NUMBERS:
            self.at += 1
            return first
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
    point_flags = np.frombuffer(flags.data, np.uint8)
    point_offsets = np.zeros(len(point_flags) + 1, np.int32)
    np.cumsum(_POINT_BYTES[point_flags & 0x7F], dtype=np.int32, out=point_offsets[1:])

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
            size = point_offsets.item(first + last + 1) - point_offsets.item(first)
            point_bytes.append(moves.take(size))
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


def _encoding(flag: int) -> tuple[int, ...]:
    """From the WOFF2 specification: for x and then y, a point's bits, their base and their sign."""
    x_sign, y_sign = (1 if flag & bit else -1 for bit in (1, 2))
    if flag < 10:
        return 0, 0, 0, 8, flag >> 1 << 8, x_sign
    if flag < 20:
        return 8, (flag - 10) >> 1 << 8, x_sign, 0, 0, 0
    if flag < 84:
        return 4, 1 + ((flag - 20) & 0x30), x_sign, 4, 1 + (((flag - 20) & 0x0C) << 2), y_sign
    if flag < 120:
        x_step, y_step = divmod((flag - 84) // 4, 3)
        return 8, 1 + (x_step << 8), x_sign, 8, 1 + (y_step << 8), y_sign
    bits = 12 if flag < 124 else 16
    return bits, 0, x_sign, bits, 0, y_sign


_ENCODINGS = np.array([_encoding(flag) for flag in range(128)], np.int32).T.copy()


def _steps(flags: NDArray[np.integer], data: bytes, at: NDArray[np.int32]) -> NDArray[np.int16]:
    """Each point's (x, y) step."""
    words = np.ndarray(len(data), ">u4", data + bytes(3), strides=(1,))  # one at every byte
    steps = np.empty((2, len(flags)), np.int16)
    for start in range(0, len(flags), _POINTS_AT_ONCE):
        part = slice(start, start + _POINTS_AT_ONCE)
        x_bits, x_base, x_sign, y_bits, y_base, y_sign = _ENCODINGS.take(flags[part], axis=1)
        both = words[at[part]].astype(np.int64) >> (32 - x_bits - y_bits)
        steps[0, part] = ((both >> y_bits) + x_base) * x_sign
        steps[1, part] = ((both & (1 << y_bits) - 1) + y_base) * y_sign
    return steps


def _bounds(steps: NDArray[np.int16], starts: NDArray[np.int64]) -> NDArray[np.int16]:
    """Each glyph's (xMin, yMin, xMax, yMax), big-endian."""
    walk = np.cumsum(steps, axis=1, dtype=np.int32)
    origins = walk[:, starts] - steps[:, starts]
    extremes = [pick.reduceat(walk, starts, axis=1) - origins for pick in (np.minimum, np.maximum)]
    return np.concatenate(extremes).T.astype(">i2")
