"""Time a call inside this process, once its imports and caches are warm."""

import time
from collections.abc import Callable
from statistics import median

from timing.processes import Run


def time_call(call: Callable[[], object], repeats: int) -> Run:
    times = []
    for _ in range(repeats):
        started = time.monotonic(), time.process_time()
        call()
        times.append((time.monotonic() - started[0], time.process_time() - started[1]))
    return Run(*map(median, zip(*times, strict=True)), 0)
