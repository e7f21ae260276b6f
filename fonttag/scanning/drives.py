"""Ask the file system about many paths without waiting for a drive that is slow."""

import logging
import os
import time
from collections.abc import Callable, Container, Iterable
from threading import Thread
from typing import TypeVar

from fonttag.paths import is_under, nearest_of

log = logging.getLogger("fonttag")

T = TypeVar("T")

# A local disk gives a hundred times as many answers in this time.
_PATIENCE_SECONDS, _FEWEST_ANSWERS = 0.3, 1000
_LEFT_ALONE_SECONDS = 60


class Drives:
    def __init__(self) -> None:
        self._slow_until: dict[str, float] = {}

    @property
    def slow(self) -> set[str]:
        """The places that have lately kept a question waiting."""
        return {place for place, until in self._slow_until.items() if until > time.monotonic()}

    def ask(
        self, question: Callable[[str], T], paths: Iterable[str], places: Container[str]
    ) -> dict[str, T]:
        """Each path's answer. Once a path is slow, all in its place are left without one."""
        slow = self.slow
        left = [path for path in paths if not (slow and is_under(path, slow))]
        answers = dict(zip(left, _while_quick(question, left), strict=False))
        if not (left := left[len(answers) :]):
            return answers
        place = nearest_of(left[0], places) or os.path.dirname(left[0])  # noqa: PTH120
        self._slow_until[place] = time.monotonic() + _LEFT_ALONE_SECONDS
        log.warning("%s is slow to answer, so it was not checked for changes", place)
        return answers | self.ask(question, left, places)


def _while_quick(question: Callable[[str], T], paths: list[str]) -> list[T]:
    answers: list[T] = []
    waiting = list(paths)

    def work() -> None:
        for path in waiting:
            answers.append(question(path))

    thread, expected = Thread(target=work, daemon=True), 0
    thread.start()
    while thread.is_alive() and len(answers) >= expected:
        expected = len(answers) + _FEWEST_ANSWERS
        thread.join(_PATIENCE_SECONDS)
    waiting.clear()  # a call that hangs cannot be stopped, but it is the thread's last
    return list(answers)
