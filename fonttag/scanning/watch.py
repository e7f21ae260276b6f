"""Scan again whenever watched folders change."""

import os
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from threading import Event

import watchfiles

from fonttag.paths import is_under
from fonttag.scanning.discovery import is_away
from fonttag.scanning.report import ScanReport

_QUIET_MS = 400
_LONGEST_BURST_MS = 5000
_TICK_MS = 1000
_POLL_SECONDS = 3
_RESCAN_SECONDS = 300  # network drives send no events


def watch(
    scan: Callable[[], ScanReport],
    roots: Callable[[], set[str]],
    ignored: Collection[str],
    stop: Event | None,
) -> Iterator[ScanReport]:
    """The first scan's report, then that of each scan that found a change.

    `ignored` holds the folders that a scan itself writes in.
    """
    latest = scan()
    yield latest
    for _ in _changes(roots, ignored, stop or Event()):
        earlier, latest = latest, scan()
        same = (latest.skipped, latest.away) == (earlier.skipped, earlier.away)
        if latest.added or latest.removed or not same:
            yield latest


def _changes(
    roots: Callable[[], set[str]], ignored: Collection[str], stop: Event
) -> Iterator[None]:
    while not stop.is_set():
        present, scanned = _present(roots()), None
        for changed in _events(list(present), ignored, stop):
            # The first round catches what changed before the watch began.
            if changed or scanned is None or time.monotonic() > scanned + _RESCAN_SECONDS:
                scanned = time.monotonic()
                yield
            if _present(roots()) != present:
                break  # a drive came or went, or a folder was remembered: watch anew


def _present(roots: Collection[str]) -> dict[str, tuple[int, bool]]:
    """The outermost roots that exist, each with what tells that it was replaced."""
    found = {}
    for root in roots:
        if root != os.sep and is_under(os.path.dirname(root), roots):  # noqa: PTH120
            continue
        with suppress(OSError):
            found[root] = os.stat(root).st_ino, is_away(root)  # noqa: PTH116
    return found


def _events(paths: list[str], ignored: Collection[str], stop: Event) -> Iterator[bool]:
    """About once a second: whether anything has changed."""
    try:
        for events in watchfiles.watch(
            *paths,
            watch_filter=None,
            step=_QUIET_MS,
            debounce=_LONGEST_BURST_MS,
            stop_event=stop,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            yield any(not is_under(path, ignored) for _, path in events)
    except (OSError, RuntimeError):
        # It cannot follow a link loop, an undecodable name, or more folders than the system allows.
        while not stop.wait(_POLL_SECONDS):
            yield True
