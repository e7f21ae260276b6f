"""A worker's own side: answer the calls that come by pipe, each within its limits."""

import faulthandler
import os
import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path

_PR_SET_PDEATHSIG = 1
_WALL_SECONDS_A_CPU_SECOND = 10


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
        function, arguments, cpu_seconds, memory = pickle.load(sys.stdin.buffer)
        if memory and not limited:
            _limit_memory(memory)
            limited = True
        _limit_time(cpu_seconds)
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
