"""Files in, tagged faces out. Some workers draw while others run the model."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fonttag.card import Layout
from fonttag.errors import FontError, ModelError
from fonttag.fonts import MOST_FACES, TooManyFacesError, UnreadableError
from fonttag.scanning.inference import predict
from fonttag.scanning.reading import Reading, read_file
from fonttag.scanning.worker import Allowance, CrashError, OvertimeError, Workers
from fonttag.tagging import Tagging

CPU_SECONDS_A_FILE = 15
MEMORY_A_FILE = 600 << 20

# These bound the memory of a scan on any machine. A file that needs more is read alone, at the end.
_MOST_READERS = 4
_MOST_THREADS = 8
_SHARED_MEMORY = 100 << 20
_SHARED_FACES = 100
_FILES_AHEAD = 24
_FILES_WORTH_A_SECOND_MODEL = 200
_BATCH = 16
_BATCHES_AHEAD = 40

Vector = NDArray[np.float32]


@dataclass
class Outcome:
    """A file's faces, or the reason that it has none."""

    path: Path
    faces: list[Reading] = field(default_factory=list)
    reason: str | None = None
    passing: bool = False
    """The reason may pass without the file changing."""
    predictions: dict[str, tuple[Vector, Vector]] = field(default_factory=dict)
    """The scores and the embedding for each face key that the library lacked."""


@dataclass
class _Batch:
    outcomes: list[Outcome] = field(default_factory=list)
    waiting: list[tuple[Outcome, Reading]] = field(default_factory=list)
    answers: list[Future[tuple[Vector, ...]]] = field(default_factory=list)


def tag_files(paths: Sequence[Path], tagging: Tagging, known: set[str]) -> Generator[Outcome]:
    """The model sees only faces whose key is not in `known`. Close this to stop the workers."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    half = (cores or 1) // 2
    threads = min(max(half, 1), _MOST_THREADS)
    outcomes = _read_files(paths, tagging.card.layout, min(half + 1, _MOST_READERS))
    # Two threads of one model would wait for each other whenever a reader takes a core.
    models = 2 if half == 1 and len(paths) >= _FILES_WORTH_A_SECOND_MODEL else 1
    queue: deque[_Batch] = deque()
    with Workers(models) as network, closing(outcomes):
        for batch in _batches(outcomes, known):
            for start in range(0, len(batch.waiting), _BATCH):
                seen = [face.specimen for _, face in batch.waiting[start : start + _BATCH]]
                inputs = np.stack([s.strips for s in seen]), np.stack([s.measures for s in seen])
                batch.answers.append(network.submit(predict, tagging.model, threads, *inputs))
            queue.append(batch)
            while queue and (_is_long(queue) or all(each.done() for each in queue[0].answers)):
                yield from _finish(queue.popleft(), tagging)
        while queue:
            yield from _finish(queue.popleft(), tagging)


def _is_long(queue: Iterable[_Batch]) -> bool:
    return sum(len(o.faces) or 1 for b in queue for o in b.outcomes) > _BATCH * _BATCHES_AHEAD


def _batches(outcomes: Iterable[Outcome], known: set[str]) -> Iterator[_Batch]:
    batch, size = _Batch(), 0
    for outcome in outcomes:
        batch.outcomes.append(outcome)
        size += len(outcome.faces) or 1
        for face in outcome.faces:
            if face.key not in known:
                known.add(face.key)
                batch.waiting.append((outcome, face))
        if size >= _BATCH:
            yield batch
            batch, size = _Batch(), 0
    yield batch


def _finish(batch: _Batch, tagging: Tagging) -> list[Outcome]:
    try:
        rows = [row for answer in batch.answers for row in zip(*answer.result(), strict=True)]
    except CrashError as error:
        raise ModelError(f"the process that runs the model {tagging.model} died") from error
    for (outcome, face), row in zip(batch.waiting, rows, strict=True):
        if len(row) != 2 or row[0].shape != (len(tagging.card.tags),):
            raise ModelError(f"the model {tagging.model} does not give the tags of its card")
        outcome.predictions[face.key] = tagging.scores(face, row[0]), row[1]
    return batch.outcomes


def _read_files(paths: Sequence[Path], layout: Layout, readers: int) -> Generator[Outcome]:
    demanding = []
    with Workers(readers, Allowance(CPU_SECONDS_A_FILE, _SHARED_MEMORY)) as workers:
        jobs = ((path, workers.submit(read_file, path, layout, _SHARED_FACES)) for path in paths)
        ahead = deque(islice(jobs, _FILES_AHEAD))
        while ahead:
            path, job = ahead.popleft()
            ahead.extend(islice(jobs, 1))
            if isinstance(job.exception(), CrashError | MemoryError | TooManyFacesError):
                demanding.append(path)
            else:
                yield _outcome(path, job)
    for path in demanding:
        with Workers(1, Allowance(CPU_SECONDS_A_FILE, MEMORY_A_FILE)) as worker:
            outcome = _outcome(path, worker.submit(read_file, path, layout, MOST_FACES))
        yield outcome


def _outcome(path: Path, job: Future[list[Reading]]) -> Outcome:
    try:
        return Outcome(path, job.result())
    except FontError as error:
        return Outcome(path, reason=str(error), passing=isinstance(error, UnreadableError))
    except OvertimeError:
        reason = f"drawing it takes more than {CPU_SECONDS_A_FILE} seconds"
    except MemoryError:
        reason = f"reading it takes more than {MEMORY_A_FILE >> 20} MB of memory"
    except CrashError:
        reason = "it crashes the rasteriser"
    return Outcome(path, reason=reason)
