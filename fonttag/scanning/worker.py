"""Run functions in other processes, so that a crash or a hang there costs one call.

`multiprocessing` would need a `__main__` guard in the user's script, and its workers can outlive
a parent that is killed.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from fonttag.errors import FonttagError
from fonttag.scanning.warden import Warden

T = TypeVar("T")

_SYSTEM_HAS_LIMITS = sys.platform == "linux"  # elsewhere a warden watches
_SILENCE = (OSError, EOFError, pickle.UnpicklingError)
_TIMED_OUT = {1, -getattr(signal, "SIGPROF", 1)}  # faulthandler's watchdog exits with 1
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_WAIT_POLICY": "PASSIVE", "MALLOC_ARENA_MAX": "2"}


@dataclass(frozen=True)
class Allowance:
    """What one call may use; 0 is no limit."""

    cpu_seconds: float = 0
    memory: int = 0


class CrashError(FonttagError):
    """The worker died during the call."""


class OvertimeError(FonttagError):
    """The call used up its time."""


class Workers:
    """A pool of processes that start when needed. Leaving the `with` block kills them."""

    def __init__(self, count: int, allowance: Allowance | None = None) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._allowance = allowance or Allowance()
        self._workers: dict[int, _Worker] = {}
        self._lock, self._closed = threading.Lock(), False

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        return self._threads.submit(self._call, function, arguments)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for worker in self._workers.values():
                worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.bury()

    def _call(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        worker = self._workers.get(threading.get_ident()) or self._start()
        try:
            result: T | Exception = worker.call(function, arguments)
        except _SILENCE:
            with self._lock:
                del self._workers[threading.get_ident()]
            raise worker.cause_of_death() from None
        if isinstance(result, Exception):
            raise result
        return result

    def _start(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise CrashError("the work was cancelled")
            worker = self._workers[threading.get_ident()] = _Worker(self._allowance)
        try:
            worker.greet()
        except _SILENCE as error:
            raise FonttagError(f"cannot start a worker process with {sys.executable}") from error
        return worker


class _Worker:
    def __init__(self, allowance: Allowance) -> None:
        self._allowance, self._pid = allowance, 0
        self._warden: Warden | None = None
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.serving", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,  # with the next line: Ctrl-C is for the parent to handle
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def greet(self) -> None:
        # In a virtual environment on Windows, `process` is only a launcher.
        self._pid = self._ask(os.getpid, ())

    def call(self, function: Callable[..., object], arguments: tuple[object, ...]) -> Any:
        allowance = self._allowance
        if _SYSTEM_HAS_LIMITS or allowance == Allowance():
            return self._ask(function, arguments, allowance.cpu_seconds, allowance.memory)
        if not self._warden:
            self._ask(callable, (function,))  # its imports are not counted
            self._warden = Warden(self._pid, allowance.cpu_seconds, allowance.memory)
        with self._warden.watching():
            result = self._ask(function, arguments, allowance.cpu_seconds)
        if self._warden.has_killed:  # just as it answered
            raise EOFError
        return result

    def cause_of_death(self) -> Exception:
        timed_out = self.bury() in _TIMED_OUT and self._allowance.cpu_seconds
        if self._warden and self._warden.out_of_memory:
            return MemoryError()
        if timed_out or (self._warden and self._warden.out_of_time):
            return OvertimeError("a worker stopped")
        return CrashError("a worker stopped")

    def bury(self) -> int:
        with suppress(OSError), self.process:  # closes the pipes and waits
            pass
        return self.process.wait()

    def _ask(self, function: object, arguments: object, seconds: float = 0, memory: int = 0) -> Any:
        request = function, arguments, seconds, memory
        assert self.process.stdin and self.process.stdout  # noqa: PT018
        pickle.dump(request, self.process.stdin, pickle.HIGHEST_PROTOCOL)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)
