"""Open the files of a face that a text needs: several, for a web font that is cut into subsets."""

from collections.abc import Iterator, Sequence, Set

import numpy as np

from fonttag.faces.face import Copy, Face
from fonttag.fonts.archives import font_bytes
from fonttag.fonts.opening import open_typeface
from fonttag.fonts.typeface import Box, Declared, Ink, Typeface
from fonttag.output.samples.direction import is_right_to_left


def open_for(face: Face, text: str) -> Typeface:
    files: list[Face | Copy] = [face]
    if len(face.copies) > 1 and not face.covers(text):
        if whole := [copy for copy in face.copies if copy.covers(text)]:
            files = [whole[0]]
        else:
            for letter in dict.fromkeys(text):
                if not any(file.covers(letter) for file in files):
                    files += [copy for copy in face.copies if copy.covers(letter)][:1]
    parts = [open_typeface(font_bytes(file.path), file.index, file.axes) for file in files]
    return _Joined(parts) if len(parts) > 1 else parts[0]


class _Joined(Typeface):
    def __init__(self, parts: Sequence[Typeface]) -> None:
        self._parts, self.index, self.axes = parts, parts[0].index, parts[0].axes

    def declared(self) -> Declared:
        return self._parts[0].declared()

    def characters(self) -> Set[int]:
        return {point for part in self._parts for point in part.characters()}

    def features(self) -> frozenset[str]:
        return self._parts[0].features()

    def box(self, character: str) -> Box | None:
        return next(filter(None, (part.box(character) for part in self._parts)), None)

    def advance(self, text: str) -> float:
        return sum(part.advance(piece) for part, piece in self._pieces(text))

    def draw(
        self,
        text: str,
        size: float,
        shape: tuple[int, int],
        origin: tuple[float, float],
        tracking: float = 0,
    ) -> Ink:
        ink, (x, y) = np.zeros(shape, np.uint8), origin
        for part, piece in list(self._pieces(text))[:: -1 if is_right_to_left(text) else 1]:
            np.maximum(ink, part.draw(piece, size, shape, (x, y), tracking), out=ink)
            x += (part.advance(piece) + tracking * len(piece)) * size
        return ink

    def _pieces(self, text: str) -> Iterator[tuple[Typeface, str]]:
        """A file writes for as long as it can, so that letters join and kern."""
        part, piece = self._parts[0], ""
        for c in text:
            able = next((p for p in (part, *self._parts) if ord(c) in p.characters()), part)
            if able is not part and piece:
                yield part, piece
                piece = ""
            part, piece = able, piece + c
        yield part, piece
