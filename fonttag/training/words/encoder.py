"""Words as points in a sentence encoder's space, where like meanings lie close."""

import zlib
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from fonttag.errors import ModelError
from fonttag.training.run import Run

Vectors = NDArray[np.float32]

_STORED_TOGETHER = 8192
_BATCH = 256


def encode(run: Run, encoder: str, texts: Sequence[str]) -> Vectors:
    """A unit vector for each text. The run keeps them, so the same texts are encoded once."""
    parts = []
    for start in range(0, len(texts), _STORED_TOGETHER):
        some = list(texts[start : start + _STORED_TOGETHER])
        stage = f"words-{zlib.crc32(repr((encoder, some)).encode()):08x}"
        parts.append(run.once(stage, partial(_encode, run, encoder, some)))
        run.report("encoding", start + len(some), len(texts))
    return torch.cat(parts).float().cpu().numpy()


def unit(vectors: NDArray[Any]) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    units: Vectors = np.divide(vectors, lengths.clip(1e-9), dtype=np.float32)
    return units


def _encode(run: Run, encoder: str, texts: list[str]) -> Tensor:
    tokenizer, network = _load(encoder)
    tokens = tokenizer(texts)["input_ids"]
    lengths = torch.tensor(list(map(len, tokens)))
    vectors = torch.zeros(len(texts), network.config.hidden_size)
    with torch.no_grad(), run.autocast():
        network.to(run.device)
        for length in lengths.unique():  # texts of one length need no padding
            for rows in (lengths == length).nonzero()[:, 0].split(_BATCH):
                batch = torch.tensor([tokens[row] for row in rows], device=run.device)
                vectors[rows] = network(batch).last_hidden_state.float().mean(1).cpu()
    return torch.nn.functional.normalize(vectors).half()


@cache
def _load(encoder: str) -> tuple[Any, Any]:
    try:
        from transformers import AutoModel, AutoTokenizer

        return AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder)
    except ImportError as error:
        raise ModelError("this preset needs the `train` extra: pip install '.[train]'") from error
    except OSError as error:
        raise ModelError(f"cannot load {encoder}: {error}") from error
