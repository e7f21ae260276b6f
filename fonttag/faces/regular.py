"""Which of a family's faces is its regular one."""

from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np

from fonttag.faces.styles import Styled, look_of

S = TypeVar("S", bound=Styled)


def regularity(weight: Any, width: Any, italic: Any) -> Any:
    """1 for a Regular, and less the further a style strays from it. It takes numbers or arrays."""
    return (
        (1 - 0.3 * np.minimum(abs(weight - 400) / 500, 1))
        * (1 - 0.2 * np.minimum(abs(width - 100) / 25, 1))
        * (1 - 0.35 * italic)
    )


def regularity_of(face: Styled) -> float:
    return float(regularity(*look_of(face)))


def regular_of(faces: Iterable[S]) -> S:
    """The face that stands for its family."""
    return max(faces, key=regularity_of)
