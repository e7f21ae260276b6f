"""Run the model. This is called in a worker, so the calling process never imports torch."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fonttag.errors import ModelError

if TYPE_CHECKING:
    from fonttag.torchscript import Network


def predict(model: Path, threads: int, *batches: NDArray[Any]) -> tuple[NDArray[np.float32], ...]:
    try:
        import torch

        torch.set_num_threads(threads)
        return _network(model)(*batches)
    except ModelError:
        raise
    except Exception as error:  # torch's own errors could not be unpickled without it
        cause = str(error).strip().rpartition("\n")[2]
        raise ModelError(f"cannot run the model {model}: {cause}") from None


@cache
def _network(model: Path) -> Network:
    from fonttag.torchscript import Network

    return Network(model)
