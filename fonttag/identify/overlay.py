"""Lay one line of text over another that says the same, and tell how well they agree."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from scipy import ndimage

from fonttag.fonts.typeface import Ink

_PIECE = 32
_SLACK = (2, 5)
_BLUR = 1.0


def agreement(seen: Ink, drawn: Ink) -> float:
    """A correlation from -1 to 1.

    Each piece of the line may slip a little, since programs round letters to different pixels.
    """
    stretched = np.asarray(Image.fromarray(drawn).resize(seen.shape[::-1]))
    ours, theirs = (
        ndimage.gaussian_filter(ink, _BLUR, output=np.float32) for ink in (stretched, seen)
    )
    shifted = sliding_window_view(np.pad(ours, [(slack, slack) for slack in _SLACK]), seen.shape)
    theirs -= theirs.mean()
    starts = np.arange(0, seen.shape[1], _PIECE)
    products = np.add.reduceat(np.einsum("yxhw,hw->yxw", shifted, theirs), starts, axis=2)
    return float(products.max((0, 1)).sum() / (ours.std() * theirs.std() * theirs.size + 1e-6))
