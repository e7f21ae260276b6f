"""Hold another process to its limits by watching it, where the system will not."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

_POLL_SECONDS = 0.02


class Warden:
    def __init__(self, pid: int, cpu_seconds: float, memory: int) -> None:
        """`memory` is on top of what the process holds now. 0 is no limit."""
        self._process, self._cpu_seconds = psutil.Process(pid), cpu_seconds
        self._most_memory = memory and self._memory() + memory
        self.out_of_memory = self.out_of_time = False

    @property
    def has_killed(self) -> bool:
        return self.out_of_memory or self.out_of_time

    @contextmanager
    def watching(self) -> Iterator[None]:
        """The time is counted from here."""
        done = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[done], daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()

    def _watch(self, done: threading.Event) -> None:
        with suppress(psutil.Error):  # it has ended by itself
            start = self._seconds()
            while not done.wait(_POLL_SECONDS):
                self.out_of_memory = 0 < self._most_memory < self._memory()
                self.out_of_time = 0 < self._cpu_seconds < self._seconds() - start
                if self.has_killed:
                    self._process.kill()
                    return

    def _memory(self) -> int:
        return self._process.memory_info().rss

    def _seconds(self) -> float:
        times = self._process.cpu_times()
        return times.user + times.system
