"""How a font is known again in another place, format, version or machine.

Neither half is enough alone: different fonts share names, and families share their letters. So a
fingerprint holds both the name and the shapes, and no model has a part in it.
"""

import base64
import json
import math
import re
import zlib
from dataclasses import astuple, dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

LETTER_MEASURES = 52 * 3
"""Each letter's width, height and advance, in thousandths of an em, as 16-bit numbers."""
THUMBNAIL = (8, 24)
"""Then a blurred picture of three letters, which tells weight and texture."""

# Distances. One design in two formats is under 1 apart, two releases of it are mostly under 10,
# and neighbouring weights are mostly over 10.
SAME_OUTLINES = 1.5
SAME_FONT = 3.0
OTHER_VERSION = 11.0
REDRAWN = 50.0

_PREFIX = "ft1."
_EDITION = re.compile(r"(?<=.)(pro|std|v?\d{1,4}){1,2}$")
SHAPE_BYTES = 2 * LETTER_MEASURES + math.prod(THUMBNAIL)


@dataclass(frozen=True)
class Fingerprint:
    kin: str
    """The family's name without the words for weights and widths. It is empty if unnamed."""
    name: str
    version: str
    variable: bool
    shape: bytes

    @cached_property
    def size(self) -> float:
        """One number that differs between two shapes by no more than their distance."""
        return float(self._numbers.sum())

    def distance(self, other: "Fingerprint") -> float:
        return float(np.abs(self._numbers - other._numbers).sum())

    def reach(self, other: "Fingerprint") -> float:
        """How far apart the shapes may be for the two to be one font."""
        if self.kin != other.kin:
            return -1
        if not self.kin:
            return SAME_OUTLINES if self.name == other.name else -1
        if self.name == other.name:
            one_release = (self.version, self.variable) == (other.version, other.variable)
            return SAME_FONT if one_release else OTHER_VERSION
        # A static font that was cut from a variable one is often named in another way.
        return SAME_OUTLINES if self.variable != other.variable else -1

    def succeeds(self, older: "Fingerprint") -> bool:
        """Whether this is a renamed or redrawn `older`, given that it took that one's file."""
        if self.kin and self.name == older.name:
            return self.version != older.version or self.distance(older) <= REDRAWN
        return self.distance(older) <= SAME_OUTLINES

    def is_related(self, other: "Fingerprint") -> bool:
        """Whether the families are one but for the edition: "Source Sans Pro", "Source Sans 3"."""
        return bool(self.kin) and _EDITION.sub("", self.kin) == _EDITION.sub("", other.kin)

    def updates(self, older: "Fingerprint") -> bool:
        """Whether this is another release of `older` in any file, given that that one has gone."""
        style, older_style = self.name.removeprefix(self.kin), older.name.removeprefix(older.kin)
        if not (self.is_related(older) and style == older_style):
            return False
        return self.distance(older) <= (SAME_OUTLINES if self.version == older.version else REDRAWN)

    def encode(self) -> str:
        """One word of text, which a spreadsheet leaves as it is."""
        packed = zlib.compress(json.dumps(astuple(self)[:-1]).encode() + self.shape)
        return _PREFIX + base64.urlsafe_b64encode(packed).decode()

    @classmethod
    def decode(cls, text: str) -> "Fingerprint":
        """Raises ValueError if the text is damaged."""
        try:
            packed = base64.urlsafe_b64decode(text.removeprefix(_PREFIX))
            content = zlib.decompress(packed)
            kin, name, version, variable = json.loads(content[:-SHAPE_BYTES])
        except (zlib.error, ValueError, TypeError) as error:
            raise ValueError("its fingerprint is damaged") from error
        return cls(str(kin), str(name), str(version), bool(variable), content[-SHAPE_BYTES:])

    @cached_property
    def _numbers(self) -> NDArray[np.float64]:
        measures = np.frombuffer(self.shape, "<i2", LETTER_MEASURES) / LETTER_MEASURES
        pixels = np.frombuffer(self.shape, np.uint8, offset=2 * LETTER_MEASURES)
        return np.concatenate([measures, pixels / pixels.size])
