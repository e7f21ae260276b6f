"""Get at the tables of each font in an sfnt file, a collection, a web font or a Mac suitcase."""

import io
import struct
from collections.abc import Iterator

import uharfbuzz as hb

from fonttag.errors import FontError

_NEEDED = {b"cmap", b"head", b"hhea", b"hmtx", b"maxp", b"loca", b"glyf", b"CFF ", b"CFF2", b"CBDT"}
_UNUSED = {"DSIG", "LTSH", "VDMX", "cvt ", "fpgm", "gasp", "hdmx", "meta", "prep"}
_PADDING = 3
_LARGEST_UNPACKED = 500_000_000
_SYMBOL_ENCODING = (3, 0)


def plain_faces(blob: hb.Blob, file: io.BufferedIOBase) -> Iterator[hb.Face]:
    """The fonts of an sfnt file or a collection. `file` has the content of `blob`."""
    count, size = hb.Face(blob).count, file.seek(0, io.SEEK_END)
    if not count:
        raise FontError("its table directory is damaged or cut short")
    file.seek(0)
    is_collection = file.read(4) == b"ttcf"
    for index in range(count):
        file.seek(12 + 4 * index)
        _check_whole(file, int.from_bytes(file.read(4)) if is_collection else 0, size)
        yield hb.Face(blob, index)


def _check_whole(file: io.BufferedIOBase, start: int, size: int) -> None:
    """HarfBuzz would draw what is left of a broken download, and leave out the rest."""
    file.seek(start + 4)
    count = int.from_bytes(file.read(8)[:2])
    tables = struct.iter_unpack(">4s4xLL", file.read(16 * count))
    cut = {tag for tag, offset, length in tables if length and offset + length > size + _PADDING}
    if cut & _NEEDED or len(cut) > 1:
        raise FontError("the file is cut short")


def web_face(file: io.BufferedIOBase) -> hb.Face:
    from fontTools.ttLib.sfnt import SFNTReader

    from fonttag.fonts.woff2 import rebuild_outlines

    file.seek(16)
    if int.from_bytes(file.read(4)) > _LARGEST_UNPACKED:
        raise FontError(f"it unpacks to more than {_LARGEST_UNPACKED // 10**6} MB")
    file.seek(0)
    reader = SFNTReader(file)
    tables: dict[str, bytes] = {}
    if getattr(reader.tables.get("glyf"), "transformed", False):
        packed = reader.tables["glyf"].loadData(reader.transformBuffer)
        tables["glyf"], tables["loca"] = rebuild_outlines(packed)
        tables["head"] = reader["head"][:50] + b"\0\1\0\0"  # announce the long `loca`
    for tag in reader.tables.keys() - tables.keys() - _UNUSED:
        try:
            tables[tag] = reader[tag]
        except MemoryError:
            raise
        except Exception:  # WOFF packs each table apart, so one can be damaged alone
            if tag.encode() in _NEEDED:
                raise
    return hb.Face.create_for_tables(lambda _face, tag, _data: tables.get(tag, b""), None)


def suitcase_faces(file: io.BufferedIOBase) -> Iterator[hb.Face]:
    from fontTools.misc.macRes import ResourceReader

    for resource in ResourceReader(file).get("sfnt", ()):
        yield hb.Face(hb.Blob(resource.data))


def has_symbol_cmap(face: hb.Face) -> bool:
    """Whether the face says that its codes stand for signs, and offers no Unicode map beside."""
    cmap = face.reference_table("cmap").data
    count = min(int.from_bytes(cmap[2:4]), max(len(cmap) - 4, 0) // 8)
    encodings = set(struct.iter_unpack(">HH4x", cmap[4 : 4 + 8 * count]))
    return _SYMBOL_ENCODING in encodings and not encodings & {(3, 1), (3, 10)}
