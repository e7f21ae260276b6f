"""Browsers embed variable and CFF fonts as Type 3, with a name only where PDFium does not look."""

import io
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import NameObject


def with_names(content: bytes) -> bytes:
    """The PDF with each font's name copied from its descriptor; as it is, if that fails."""
    try:
        copy, named = PdfWriter(clone_from=io.BytesIO(content)), io.BytesIO()
        waiting: list[Any] = list(copy.pages)
        done = set()
        while waiting:
            if id(holder := waiting.pop().get_object()) not in done:
                done.add(id(holder))
                waiting += _at(holder, "/Resources", "/XObject").values()
                for font in _at(holder, "/Resources", "/Font").values():
                    if name := _at(font.get_object(), "/FontDescriptor", "/FontName"):
                        font.get_object().setdefault(NameObject("/BaseFont"), name)
        copy.write(named)
    except Exception:  # its text is then matched by its looks
        return content
    return named.getvalue()


def _at(thing: Any, *keys: str) -> Any:
    for key in keys:
        thing = thing.get(key).get_object() if key in thing else {}
    return thing
