"""Read a font's names, in whatever language and encoding it has them."""

from contextlib import suppress
from functools import cached_property
from typing import Any

import uharfbuzz as hb

FAMILY_NAME_IDS = (16, 1, 21)
STYLE_NAME_IDS = (17, 2, 22)
VERSION_NAME_ID = 5
POSTSCRIPT_NAME_ID = 6
NO_NAME_ID = 0xFFFF

_LONGEST_NAME = 256
_UNDECODED = "\ufffd"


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
            if name_id in self._stored_ids and (other := self._in_any_language(name_id)):
                return other
        return ""

    @cached_property
    def _table(self) -> bytes:
        return bytes(self._face.reference_table("name").data)

    @cached_property
    def _stored_ids(self) -> set[int]:
        end = min(6 + 12 * int.from_bytes(self._table[2:4]), len(self._table))
        return {int.from_bytes(self._table[at : at + 2]) for at in range(12, end, 12)}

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
