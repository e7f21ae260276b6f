"""Run functions in other processes, so that a crash or a hang there costs one call.

`multiprocessing` would need a `__main__` guard in the user's script, and its workers can outlive
a parent that is killed.
"""

import faulthandler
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
from pathlib import Path
from typing import Any, Self, TypeVar

from fonttag.errors import FonttagError

T = TypeVar("T")

_PR_SET_PDEATHSIG = 1
_WALL_SECONDS_A_CPU_SECOND = 10
_TIMED_OUT = {1, -getattr(signal, "SIGPROF", 1)}  # faulthandler's watchdog exits with 1
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_WAIT_POLICY": "PASSIVE", "MALLOC_ARENA_MAX": "2"}


@dataclass(frozen=True)
class Allowance:
    """What one call may use; 0 is no limit. Only Linux enforces `memory`."""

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
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._lock, self._closed = threading.Lock(), False

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        return self._threads.submit(self._call, function, arguments)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            _bury(process)

    def _call(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        process = self._processes.get(threading.get_ident()) or self._start()
        try:
            result: T | Exception = _ask(process, (function, arguments, self._allowance))
        except (OSError, EOFError, pickle.UnpicklingError):
            with self._lock:
                del self._processes[threading.get_ident()]
            timed_out = _bury(process) in _TIMED_OUT and self._allowance.cpu_seconds
            raise (OvertimeError if timed_out else CrashError)("a worker stopped") from None
        if isinstance(result, Exception):
            raise result
        return result

    def _start(self) -> subprocess.Popen[bytes]:
        search_path = os.pathsep.join(filter(None, sys.path))
        with self._lock:
            if self._closed:
                raise CrashError("the work was cancelled")
            process = self._processes[threading.get_ident()] = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | _ENVIRONMENT | {"PYTHONPATH": search_path},
                start_new_session=True,  # Ctrl-C is for the parent to handle
            )
        try:
            _ask(process, (os.getpid, (), Allowance()))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise FonttagError(f"cannot start a worker process with {sys.executable}") from error
        return process


def _ask(process: subprocess.Popen[bytes], request: object) -> Any:
    assert process.stdin and process.stdout  # noqa: PT018
    pickle.dump(request, process.stdin, pickle.HIGHEST_PROTOCOL)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _bury(process: subprocess.Popen[bytes]) -> int:
    with suppress(OSError), process:  # closes the pipes and waits
        pass
    return process.wait()


def _serve(parent: int) -> None:
    if sys.platform == "linux":  # elsewhere a worker ends when it finds its pipe closed
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            return
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get among the answers
    limited = False
    while True:
        function, arguments, allowance = pickle.load(sys.stdin.buffer)
        if allowance.memory and not limited:
            _limit_memory(allowance.memory)
            limited = True
        _limit_time(allowance.cpu_seconds)
        try:
            result = function(*arguments)
        except Exception as error:
            result = error.with_traceback(None)
        _limit_time(0)
        pickle.dump(result, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()
        del result, arguments


def _limit_memory(more: int) -> None:
    if sys.platform == "linux":
        import resource

        used = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        with suppress(ValueError):  # a lower limit is in force
            resource.setrlimit(resource.RLIMIT_DATA, (used + more, used + more))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _limit_time(cpu_seconds: float) -> None:
    """Both timers end the process from outside Python, which a hang in C never returns to."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    if cpu_seconds:
        faulthandler.dump_traceback_later(cpu_seconds * _WALL_SECONDS_A_CPU_SECOND, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    try:
        _serve(int(sys.argv[1]))
    finally:
        os._exit(2)
