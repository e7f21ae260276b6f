"""Make PDFium tell each font's own name.

It has none for a Type 3 font, as which browsers embed variable and CFF fonts, and it calls a
Type 1 Arial "Helvetica".
"""

import io
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import NameObject


def with_names(content: bytes) -> bytes:
    """The PDF with each font named as a subset of itself; as it is, if that fails."""
    try:
        copy, named = PdfWriter(clone_from=io.BytesIO(content)), io.BytesIO()
        waiting: list[Any] = list(copy.pages)
        done = set()
        while waiting:
            if id(holder := waiting.pop().get_object()) not in done:
                done.add(id(holder))
                waiting += _at(holder, "/Resources", "/XObject").values()
                for font in _at(holder, "/Resources", "/Font").values():
                    _name(font.get_object())
        copy.write(named)
    except Exception:  # PDFium forgives more than pypdf does
        return content
    return named.getvalue()


def _name(font: Any) -> None:
    name = _at(font, "/BaseFont") or _at(font, "/FontDescriptor", "/FontName")
    if name and not name.startswith(("/Symbol", "/ZapfDingbats")):  # whose names are encodings
        font[NameObject("/BaseFont")] = NameObject(f"/AAAAAA+{name[1:].rpartition('+')[2]}")


def _at(thing: Any, *keys: str) -> Any:
    for key in keys:
        thing = thing.get(key).get_object() if key in thing else {}
    return thing
