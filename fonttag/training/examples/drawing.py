"""Draw the faces that a model learns from, on every core."""

import multiprocessing
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from fonttag.errors import FontError
from fonttag.fonts.opening import open_typeface, open_typefaces
from fonttag.fonts.typeface import Ink, Typeface
from fonttag.specimens.alphabet import LATIN, SIGNS, Alphabet, choose_alphabet
from fonttag.specimens.specimen import measure
from fonttag.training.corpus.corpus import Family
from fonttag.training.run import Run

Painter = Callable[[Typeface, Alphabet], Ink]
REGULAR_AXES = {"wght": 400.0, "wdth": 100.0}
_FAMILIES_WORTH_A_POOL = 50


class Role(IntEnum):
    REGULAR = 0
    STYLE = 1
    OTHER_SCRIPT = 2
    EFFECT = 3


@dataclass(frozen=True)
class Examples:
    """One row a face."""

    lines: Tensor
    """Bytes of ink, shaped (faces, lines, height, width)."""
    measures: Tensor
    family: Tensor
    """Positions in the families that were drawn."""
    role: Tensor
    declared: Tensor
    """The weight, and whether the face calls itself italic."""

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: Tensor) -> "Examples":
        return Examples(*(getattr(self, column.name)[rows] for column in fields(self)))

    def __add__(self, other: "Examples") -> "Examples":
        names = (column.name for column in fields(self))
        return Examples(*(torch.cat([getattr(self, n), getattr(other, n)]) for n in names))


def regular_face(path: Path, index: int = 0) -> Typeface:
    return open_typeface(path.read_bytes(), index, REGULAR_AXES)


def draw_examples(run: Run, families: Sequence[Family], paint: Painter, styles: int) -> Examples:
    """Each family's regular face, up to `styles` more, and its other script.

    A face that cannot be drawn is left out.
    """
    draw = partial(_draw_family, paint=paint, styles=styles)
    rows = []
    for number, faces in enumerate(_map(draw, families)):
        rows += [(lines, measures, number, *rest) for lines, measures, *rest in faces]
        run.report("drawing", number + 1, len(families))
    return Examples(
        *(torch.from_numpy(np.array(c)).to(run.device) for c in zip(*rows, strict=True))
    )


def _map(draw: Callable[[Family], Any], families: Sequence[Family]) -> Iterator[Any]:
    if len(families) < _FAMILIES_WORTH_A_POOL:
        yield from map(draw, families)
    else:
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
            yield from pool.map(draw, families, chunksize=8)


def _draw_family(family: Family, paint: Painter, styles: int) -> list[tuple[Any, ...]]:
    rows = []
    for role, face in faces_of(family, styles):
        try:
            alphabet = choose_alphabet(face)
        except FontError:
            continue
        if family.scores.get("symbols") == 1:
            alphabet = replace(alphabet, script=LATIN)  # as the signs that scans take for letters
        if alphabet.script != SIGNS:
            declared = face.declared()
            flags = np.array([declared.weight, declared.italic], np.float32)
            rows.append((paint(face, alphabet), measure(alphabet), int(role), flags))
    return rows


def faces_of(family: Family, styles: int) -> Iterator[tuple[Role, Typeface]]:
    regular = regular_face(family.regular, family.index)
    yield Role.REGULAR, regular
    if family.other_script:
        yield Role.OTHER_SCRIPT, regular_face(family.other_script)
    others = [
        face
        for path in (family.files if styles else ())
        for face in open_typefaces(path.read_bytes())
        if path != family.regular
        or any(face.axes.get(axis, value) != value for axis, value in REGULAR_AXES.items())
    ]
    for face in random.Random(family.name).sample(others, min(styles, len(others))):
        yield Role.STYLE, face
