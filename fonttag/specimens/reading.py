"""Read one font file: all that the library keeps of its faces, and what the model sees of them."""

import hashlib
import string
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from fonttag.card import Layout
from fonttag.errors import FontError
from fonttag.faces.about import About
from fonttag.faces.coverage import pack_coverage
from fonttag.faces.identity import THUMBNAIL, Fingerprint
from fonttag.faces.names import face_key, kin_key
from fonttag.fonts.archives import font_bytes
from fonttag.fonts.opening import font_errors, open_typeface, read_typefaces
from fonttag.fonts.typeface import Declared, Ink, Typeface
from fonttag.specimens.alphabet import Alphabet, choose_alphabet, fingerprint_alphabet
from fonttag.specimens.proportions import Proportions, measure_proportions
from fonttag.specimens.specimen import Specimen, draw_specimen
from fonttag.specimens.writable import plainly_writable, writable

# Stored labels are matched by this picture, so it must never change.
_THUMBNAIL_LETTERS = "Rag"
_BLUR = 4
_SMALLEST_LETTER = 0.05

_ROUNDING = 0.0015  # of an em: interpolation leaves equal widths a unit apart


@dataclass(frozen=True)
class Reading:
    """A face as a scan has read it. This is what a tagger is given."""

    path: Path
    index: int
    axes: Mapping[str, float]
    declared: Declared
    features: frozenset[str]
    coverage: bytes
    specimen: Specimen
    fingerprint: Fingerprint
    key: str
    """Faces with one key have the same content, and share their tags."""
    about: About
    proportions: Proportions

    def open(self) -> Typeface:
        return open_typeface(font_bytes(self.path), self.index, self.axes)


def read_file(path: Path, layout: Layout, most_faces: int) -> list[Reading]:
    """The faces that can be drawn. Raises FontError if there are none."""
    readings, failure = [], FontError("it holds no font")
    coverages: dict[int, bytes] = {}  # a variable font's instances share their characters
    try:
        for face in read_typefaces(path, most_faces):
            try:
                with font_errors():
                    if face.index not in coverages:
                        coverages[face.index] = pack_coverage(writable(face))
                    readings.append(_read_face(path, face, layout, coverages[face.index]))
            except FontError as error:
                failure = error
    finally:
        choose_alphabet.cache_clear()
    if not readings:
        raise failure
    return readings


def _read_face(path: Path, face: Typeface, layout: Layout, coverage: bytes) -> Reading:
    specimen, declared = draw_specimen(face, layout), face.declared()
    features = face.features()
    name = face_key(f"{declared.family} {declared.style}")
    if not declared.family:
        # Its characters are all else that it has.
        name = hashlib.sha1(pack_coverage(plainly_writable(face))).hexdigest()
    shape = _shape(face, fingerprint_alphabet(face))
    fingerprint = Fingerprint(
        kin_key(declared.family), name, declared.version, bool(face.axes), shape
    )
    facts = repr((declared, dict(face.axes), sorted(features))).encode()
    key = hashlib.sha1(facts + coverage + shape).hexdigest()[:16]
    return Reading(
        path=path,
        index=face.index,
        axes=dict(face.axes),
        declared=declared,
        features=features,
        coverage=coverage,
        specimen=specimen,
        fingerprint=fingerprint,
        key=key,
        about=replace(face.about(), tabular=_has_even_figures(face)),
        proportions=measure_proportions(face, choose_alphabet(face)),
    )


def _has_even_figures(face: Typeface) -> bool:
    advances = [box.advance for digit in string.digits if (box := face.box(digit))]
    return len(advances) == len(string.digits) and max(advances) - min(advances) < _ROUNDING


def _shape(face: Typeface, alphabet: Alphabet) -> bytes:
    boxes = [alphabet.boxes[letter] for letter in string.ascii_letters]
    measures = [(box.right - box.left, box.top - box.bottom, box.advance) for box in boxes]
    thousandths = np.clip(np.rint(np.array(measures) * 1000), -30000, 30000).astype("<i2")
    cells = np.hstack([_cell(face, alphabet, letter) for letter in _THUMBNAIL_LETTERS])
    rows, columns = THUMBNAIL
    thumbnail = cells.reshape(rows, _BLUR, columns, _BLUR).sum(axis=(1, 3)) // _BLUR**2
    return bytes(thousandths.tobytes() + thumbnail.astype(np.uint8).tobytes())


def _cell(face: Typeface, alphabet: Alphabet, letter: str) -> Ink:
    """One letter enlarged to fill a square, so that spacing and kerning play no part."""
    box, side = alphabet.boxes[letter], THUMBNAIL[0] * _BLUR
    size = side / max(box.right - box.left, box.top - box.bottom, _SMALLEST_LETTER)
    origin = -box.left * size, box.top * size
    return face.draw(alphabet.spell(letter), size, (side, side), origin)
