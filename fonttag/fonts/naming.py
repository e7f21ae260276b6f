"""Read a font's names, in whatever language and encoding it has them."""

import struct
from contextlib import suppress
from functools import cached_property
from typing import Any

import uharfbuzz as hb

FAMILY_NAME_IDS = (16, 1, 21)
STYLE_NAME_IDS = (17, 2, 22)
VERSION_NAME_ID = 5
POSTSCRIPT_NAME_ID = 6
COPYRIGHT_NAME_ID, FOUNDRY_NAME_ID, DESIGNER_NAME_ID = 0, 8, 9
LICENCE_NAME_ID, LICENCE_URL_NAME_ID = 13, 14
NO_NAME_ID = 0xFFFF

_LONGEST_NAME = 256
_MOST_NAMES = 50
_UNDECODED = "\ufffd"
_RECORD = struct.Struct(">6H")
_MAC, _WINDOWS = 1, 3
_OLD_WINDOWS_ENCODINGS = range(2, 7)


def clean_name(text: str | None) -> str:
    """Empty for a name that was not decoded, by us or by the program that wrote the font."""
    name = (text or "").replace("\0", "").strip()[:_LONGEST_NAME]
    return "" if _UNDECODED in name or not name.strip("? ") else name


class Names:
    def __init__(self, face: hb.Face) -> None:
        self._face = face

    def first(self, *name_ids: int) -> str:
        """The first of these names that can be decoded, in English if it has that."""
        for name_id in name_ids:
            if name_id == NO_NAME_ID:
                continue
            if english := clean_name(self._face.get_name(name_id)):
                return english
            stored = any(record[3] == name_id for record in self._directory)
            if stored and (other := self._in_any_language(name_id)):
                return other
        return ""

    def whole(self, name_id: int) -> str:
        """A name that may be long, such as a licence, on one line."""
        text = self._face.get_name(name_id) or self.first(name_id)
        return " ".join(text.replace("\0", "").split())

    def every(self, *name_ids: int) -> list[str]:
        """These names in all the languages that the font has them in."""
        records = [record for record in self._directory if record[3] in name_ids]
        records.sort(key=lambda record: name_ids.index(record[3]))
        names = (clean_name(self._decoded(*record)) for record in records)
        return list(dict.fromkeys(filter(None, names)))[:_MOST_NAMES]

    def _decoded(
        self, platform: int, encoding: int, language: int, _name_id: int, size: int, offset: int
    ) -> str:
        start = int.from_bytes(self._table[4:6]) + offset
        data = self._table[start : start + size]
        if platform == _MAC and not (encoding or language):
            return data.decode("mac_roman")
        if platform == _MAC or (platform == _WINDOWS and encoding in _OLD_WINDOWS_ENCODINGS):
            # fontTools knows the old encodings, and is slow to import.
            from fontTools.ttLib.tables._n_a_m_e import makeName

            return str(makeName(data, 0, platform, encoding, language).toUnicode("replace"))
        return data.decode("utf-16-be", "replace")

    @cached_property
    def _table(self) -> bytes:
        return bytes(self._face.reference_table("name").data)

    @cached_property
    def _directory(self) -> list[tuple[int, ...]]:
        count = min(int.from_bytes(self._table[2:4]), max(len(self._table) - 6, 0) // _RECORD.size)
        return list(_RECORD.iter_unpack(self._table[6 : 6 + _RECORD.size * count]))

    @cached_property
    def _records(self) -> list[Any]:
        """fontTools knows the old Mac, Chinese and Japanese encodings, which HarfBuzz does not."""
        from fontTools.ttLib import newTable

        table = newTable("name")
        with suppress(Exception):
            table.decompile(self._table, None)
        return list(getattr(table, "names", ()))

    def _in_any_language(self, name_id: int) -> str:
        for record in self._records:
            with suppress(UnicodeError, LookupError):
                if record.nameID == name_id and (name := clean_name(record.toUnicode())):
                    return name
        return ""
