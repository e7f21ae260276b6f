"""Open the faces of a font file, whatever its format."""

import io
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import uharfbuzz as hb

from fonttag.errors import FontError
from fonttag.fonts import sfnt
from fonttag.fonts.archives import archive_of, font_bytes
from fonttag.fonts.formats import SFNT_SIGNATURES, WEB_SIGNATURES
from fonttag.fonts.opentype import OpenTypeFont
from fonttag.fonts.typeface import Typeface

LARGEST_FILE = 1_000_000_000
MOST_FACES = 2000

_MAPPED_FROM = 20_000_000 if sys.platform == "win32" else 0  # there a map locks the file
_SUITCASE = b"\0\0\1\0"


class TooManyFacesError(FontError):
    """A file has more faces than its reader allows."""


class UnreadableError(FontError):
    """The system would not give the file's content, which says nothing of the font."""


@contextmanager
def font_errors() -> Iterator[None]:
    """A damaged font can make the libraries raise anything: turn that into a FontError."""
    try:
        yield
    except (FontError, MemoryError):
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise UnreadableError(f"it cannot be read: {error.strerror}") from None
        raise FontError(f"it is damaged ({str(error) or type(error).__name__})") from None


def open_typefaces(data: bytes) -> list[Typeface]:
    """Every face in a font file's content. Raises FontError."""
    with font_errors():
        return list(_typefaces(hb.Blob(data), io.BytesIO(data), MOST_FACES))


def open_typeface(data: bytes, index: int, axes: Mapping[str, float]) -> Typeface:
    """The face with this number in its file, at these variable coordinates. Raises FontError."""
    with font_errors():
        for font in islice(_fonts(hb.Blob(data), io.BytesIO(data), MOST_FACES), index, None):
            return font.at(axes) if isinstance(font, OpenTypeFont) else font
    raise FontError(f"it has no face number {index}")


def read_typefaces(path: Path, most: int = MOST_FACES) -> Iterator[Typeface]:
    """The faces of a file, one at a time. A large file is mapped, not read. Raises FontError."""
    if archive_of(path):
        with font_errors():
            data = font_bytes(path)
            yield from _typefaces(hb.Blob(data), io.BytesIO(data), most)
        return
    with font_errors(), path.open("rb") as file:
        if path.stat().st_size > LARGEST_FILE:
            raise FontError(f"it is larger than {LARGEST_FILE // 10**6:,} MB")
        blob = _blob(path) if file.peek(4).startswith(SFNT_SIGNATURES) else None
        yield from _typefaces(blob, file, most)


def _blob(path: Path) -> hb.Blob:
    is_large = path.stat().st_size >= _MAPPED_FROM
    return hb.Blob.from_file_path(path) if is_large else hb.Blob(path.read_bytes())


def _typefaces(blob: hb.Blob | None, file: io.BufferedIOBase, most: int) -> Iterator[Typeface]:
    count = 0
    for font in _fonts(blob, file, most):
        faces: list[Typeface] = [*font.typefaces()] if isinstance(font, OpenTypeFont) else [font]
        count += len(faces)
        _check_count(count, most)
        yield from faces


def _fonts(
    blob: hb.Blob | None, file: io.BufferedIOBase, most: int
) -> Iterator[OpenTypeFont | Typeface]:
    signature = file.read(4)
    if not signature:
        raise FontError("the file is empty")
    if signature in WEB_SIGNATURES:
        yield OpenTypeFont(sfnt.web_face(file))
    elif signature in SFNT_SIGNATURES:
        _check_count(hb.Face(blob).count, most)
        for index, face in enumerate(sfnt.plain_faces(blob, file)):
            font = OpenTypeFont(face, index)
            pixels_only = font.pixels_only()
            if font.characters and not pixels_only:
                yield font
            else:  # HarfBuzz reads neither plain bitmaps nor the old character maps
                yield next(_with_freetype(file, index, most, pixels_only))
    elif signature == _SUITCASE and (faces := list(sfnt.suitcase_faces(file))):
        yield from (OpenTypeFont(face, index) for index, face in enumerate(faces))
    else:
        yield from _with_freetype(file, 0, most)


def _with_freetype(
    file: io.BufferedIOBase, index: int, most: int, pixels_only: bool = False
) -> Iterator[Typeface]:
    """The faces from this one on. FreeType is slower to import and to draw with."""
    from fonttag.fonts.bitmap import BitmapFace
    from fonttag.fonts.legacy import OutlineFace, open_with_freetype

    count = index + 1
    while index < count:
        face = open_with_freetype(file, index)
        count = face.num_faces
        _check_count(count, most)
        if not (face.is_scalable or face.has_fixed_sizes):
            raise FontError("it has no outlines or pixels that can be drawn")
        yield (OutlineFace if face.is_scalable and not pixels_only else BitmapFace)(face, index)
        index += 1


def _check_count(count: int, most: int) -> None:
    if count > most:
        raise TooManyFacesError(f"it has more than {most:,} faces")
