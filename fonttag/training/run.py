"""A training run: its folder, its seed and a loop that resumes where it was stopped."""

import json
import math
import time
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from fonttag.errors import UsageError
from fonttag.paths import replacing
from fonttag.torchscript import best_device, has_bfloat16

Result = TypeVar("Result")
Network = TypeVar("Network", bound=nn.Module)
Report = Callable[[str, int, int], None]
"""Takes a stage's name, its steps done and its steps in all."""

CHECKPOINT_SECONDS = 60
_WARM_UP = 0.05


@dataclass(frozen=True)
class Run:
    folder: Path
    seed: int = 0
    report: Report = lambda _stage, _done, _total: None
    device: torch.device = field(default_factory=best_device)

    def claim(self, settings: object) -> None:
        """Refuse to resume from checkpoints that other data or settings made."""
        self.folder.mkdir(parents=True, exist_ok=True)
        record = self.folder / "settings.json"
        wanted = json.dumps({"seed": self.seed, "digest": zlib.crc32(repr(settings).encode())})
        if record.exists() and record.read_text() != wanted:
            raise UsageError(
                f"{self.folder} holds a run with other data or settings: "
                "delete it, or name another folder with --work"
            )
        record.write_text(wanted)

    def reseed(self, stage: str) -> None:
        """Make a stage's draws depend on nothing that ran, or was resumed, before it."""
        torch.manual_seed(self.seed + zlib.crc32(stage.encode()))

    def once(self, stage: str, compute: Callable[[], Result]) -> Result:
        """The stored result of a stage, which may hold tensors and plain containers."""
        path = self.folder / f"{stage}.pt"
        if not path.exists():
            self.reseed(stage)
            _save(compute(), path)
        result: Result = torch.load(path, map_location=self.device)
        return result

    def place(self, network: Network) -> Network:
        """On this run's device, in the memory order that convolutions are fastest in."""
        network.to(self.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        return network

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, has_bfloat16(self.device))

    def optimise(
        self,
        stage: str,
        model: nn.Module,
        rates: Sequence[tuple[Iterable[nn.Parameter], float]],
        loss: Callable[[], Tensor],
        steps: int,
    ) -> None:
        """Minimise a loss by AdamW, each group at its own rate under one cosine schedule."""
        groups = [{"params": list(group), "lr": rate} for group, rate in rates]
        optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=self.device.type == "cuda")

        def step(done: int) -> None:
            warm = min((done + 1) / (_WARM_UP * steps), 1)
            for group, (_, rate) in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * warm * (1 + math.cos(math.pi * done / steps)) / 2
            descend(optimiser, loss())

        self.repeat(stage, [model, optimiser], step, steps)

    def repeat(
        self, stage: str, parts: Sequence[Any], step: Callable[[int], None], steps: int
    ) -> None:
        """Call `step` with 0, 1, … and checkpoint the parts, which have `state_dict`."""
        path, start = self.folder / f"{stage}.checkpoint", 0
        if path.exists():
            start, states = torch.load(path, map_location=self.device)
            for part, state in zip(parts, states, strict=True):
                part.load_state_dict(state)
        torch.backends.cudnn.benchmark = True
        saved = time.monotonic()
        for done in range(start, steps):
            self.reseed(f"{stage} {done}")
            step(done)
            self.report(stage, done + 1, steps)
            if done + 1 == steps or time.monotonic() - saved > CHECKPOINT_SECONDS:
                _save((done + 1, [part.state_dict() for part in parts]), path)
                saved = time.monotonic()


def descend(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()


def _save(content: object, path: Path) -> None:
    with replacing(path) as file:
        torch.save(content, file)
