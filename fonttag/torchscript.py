"""The one module that touches `torch.jit`, which PyTorch has deprecated."""

import copy
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from fonttag.card import CARD_NAME, CONVNEXT, Card, read_card
from fonttag.errors import ModelError
from fonttag.paths import replacing


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Where the hardware has it, it is twice as fast; elsewhere it is many times slower."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


class Network:
    """A model file made ready to run, with NumPy arrays in and out.

    A TorchScript file is a program: load only the shipped ones, a plugin's or the user's choice.
    """

    def __init__(self, path: Path) -> None:
        self._device = best_device()
        module = _load(path).to(self._device, torch.float32, memory_format=torch.channels_last)
        card, halves = read_card(path), has_bfloat16(self._device)
        self._autocast = halves and card.job == "identify"
        if halves and card.architecture == CONVNEXT:
            module.encoder.to(torch.bfloat16)  # the head needs all its digits
        with _quiet():
            self._module = torch.jit.freeze(module.eval())

    def __call__(self, *batches: NDArray[Any]) -> tuple[NDArray[np.float32], ...]:
        # The optimising executor spends longer on profiling than it wins back.
        with (
            torch.inference_mode(),
            torch.jit.optimized_execution(False),  # type: ignore[attr-defined]
            torch.autocast(self._device.type, torch.bfloat16, self._autocast),
        ):
            outputs = self._module(*(torch.from_numpy(b).to(self._device) for b in batches))
        return tuple(output.float().cpu().numpy() for output in outputs)


def save(module: torch.nn.Module, card: Card, path: Path) -> None:
    """Write the module with its card. Its layers are stored at half precision."""
    stored = copy.deepcopy(module).cpu().eval()
    for layer in stored.modules():
        if isinstance(layer, torch.nn.Conv2d | torch.nn.Linear):
            layer.half()
    with _quiet(), replacing(path) as file:
        torch.jit.save(torch.jit.script(stored), file, {CARD_NAME: card.to_json()})


def read_weights(path: Path) -> dict[str, torch.Tensor]:
    """A state dict for the plain `torch.nn` module that the file was made from."""
    return dict(_load(path).float().state_dict())


def _load(path: Path) -> Any:
    try:
        with _quiet(), path.open("rb") as file:
            return torch.jit.load(file, map_location="cpu")
    except (OSError, RuntimeError) as error:
        raise ModelError(f"cannot load the model {path}: {str(error).splitlines()[0]}") from error


@contextmanager
def _quiet() -> Iterator[None]:
    with warnings.catch_warnings():
        # All threads share the filters, so this one matches nothing but the deprecation.
        warnings.filterwarnings("ignore", r".*torch\.jit")
        yield
