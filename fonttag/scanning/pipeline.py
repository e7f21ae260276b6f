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
from fonttag.fonts.opening import MOST_FACES, TooManyFacesError, UnreadableError
from fonttag.scanning.inference import predict
from fonttag.scanning.tagging import TagSource
from fonttag.scanning.worker import Allowance, CrashError, OvertimeError, Workers
from fonttag.specimens.reading import Reading, read_file
from fonttag.storage.files import ScannedFile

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
class _Batch:
    results: list[ScannedFile] = field(default_factory=list)
    waiting: list[tuple[ScannedFile, Reading]] = field(default_factory=list)
    answer: Future[tuple[Vector, ...]] | None = None


def tag_files(paths: Sequence[Path], source: TagSource, known: set[str]) -> Generator[ScannedFile]:
    """The model sees only faces whose key is not in `known`. Close this to stop the workers."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    half = (cores or 1) // 2
    threads = min(max(half, 1), _MOST_THREADS)
    results = _read_files(paths, source.card.layout, min(half + 1, _MOST_READERS))
    # Two threads of one model would wait for each other whenever a reader takes a core.
    models = 2 if half == 1 and len(paths) >= _FILES_WORTH_A_SECOND_MODEL else 1
    queue: deque[_Batch] = deque()
    with Workers(models) as network, closing(results):
        for batch in _batches(results, known):
            if seen := [face.specimen for _, face in batch.waiting]:
                inputs = np.stack([s.strips for s in seen]), np.stack([s.measures for s in seen])
                batch.answer = network.submit(predict, source.model, threads, *inputs)
            queue.append(batch)
            while queue and (len(queue) > _BATCHES_AHEAD or _is_done(queue[0])):
                yield from _finish(queue.popleft(), source)
        while queue:
            yield from _finish(queue.popleft(), source)


def _is_done(batch: _Batch) -> bool:
    return not batch.answer or batch.answer.done()


def _batches(results: Iterable[ScannedFile], known: set[str]) -> Iterator[_Batch]:
    """Batches are of one size where they can be, as PyTorch keeps memory for each size it meets.

    A file comes after all its faces.
    """
    batch = _Batch()
    for scanned in results:
        for face in scanned.faces:
            if face.key not in known:
                known.add(face.key)
                batch.waiting.append((scanned, face))
                if len(batch.waiting) == _BATCH:
                    yield batch
                    batch = _Batch()
        batch.results.append(scanned)
        if sum(len(each.faces) or 1 for each in batch.results[1:]) >= 2 * _BATCH:
            yield batch
            batch = _Batch()
    yield batch


def _finish(batch: _Batch, source: TagSource) -> list[ScannedFile]:
    try:
        rows = list(zip(*batch.answer.result(), strict=True)) if batch.answer else []
    except CrashError as error:
        raise ModelError(f"the process that runs the model {source.model} died") from error
    for (scanned, face), row in zip(batch.waiting, rows, strict=True):
        if len(row) != 2 or row[0].shape != (len(source.card.tags),):
            raise ModelError(f"the model {source.model} does not give the tags of its card")
        scanned.predictions[face.key] = source.scores(face, row[0]), row[1]
    return batch.results


def _read_files(paths: Sequence[Path], layout: Layout, readers: int) -> Generator[ScannedFile]:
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
                yield _scanned(path, job)
    for path in demanding:
        with Workers(1, Allowance(CPU_SECONDS_A_FILE, MEMORY_A_FILE)) as worker:
            scanned = _scanned(path, worker.submit(read_file, path, layout, MOST_FACES))
        yield scanned


def _scanned(path: Path, job: Future[list[Reading]]) -> ScannedFile:
    try:
        return ScannedFile(path, job.result())
    except FontError as error:
        return ScannedFile(path, reason=str(error), passing=isinstance(error, UnreadableError))
    except OvertimeError:
        reason = f"drawing it takes more than {CPU_SECONDS_A_FILE} seconds"
    except MemoryError:
        reason = f"reading it takes more than {MEMORY_A_FILE >> 20} MB of memory"
    except CrashError:
        reason = "it crashes the rasteriser"
    return ScannedFile(path, reason=reason)
