"""Narrow the search for blank glyphs in a large font by the size of each glyph's data."""

import io
from collections.abc import Sequence

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

# The most that a glyph without ink takes: a width, a lone point, or a reference to another blank.
_LONGEST_BLANK_GLYF, _LONGEST_BLANK_CHARSTRING = 32, 12
_WORTH_READING_A_TABLE = 2000


def maybe_blank(face: hb.Face, codes: Sequence[int]) -> Sequence[int]:
    """Measuring all the outlines of a CJK font would take longer than the rest of reading it."""
    if len(codes) < _WORTH_READING_A_TABLE:
        return codes
    try:
        small = _small_glyphs(face)
        glyphs = np.array([glyph or 0 for glyph in map(hb.Font(face).get_nominal_glyph, codes)])
        return list(np.array(codes)[small[glyphs]].tolist())
    except MemoryError:
        raise
    except Exception:  # HarfBuzz draws from tables that fontTools refuses, and from pictures
        return codes


def _small_glyphs(face: hb.Face) -> NDArray[np.bool_]:
    if loca := face.reference_table("loca").data:
        kind, unit = (">u4", 1) if face.reference_table("head").data[51] else (">u2", 2)
        return np.diff(np.frombuffer(loca, kind).astype(int)) * unit <= _LONGEST_BLANK_GLYF
    from fontTools.cffLib import CFFFontSet, Index

    is_variable = bool(face.has_var_data)
    table = io.BytesIO(face.reference_table("CFF2" if is_variable else "CFF ").data)
    fonts = CFFFontSet()
    fonts.decompile(table, None, is_variable)
    table.seek(fonts[0].rawDict["CharStrings"])
    offsets: list[int] = Index(table, is_variable).offsets
    return np.diff(offsets) <= _LONGEST_BLANK_CHARSTRING
