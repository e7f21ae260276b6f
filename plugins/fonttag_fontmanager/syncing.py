"""Bringing hosts up to date with the library, under the same rules for every host."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from filelock import FileLock

from fonttag import FonttagError, Library, UsageError, describe_error
from fonttag.hosts import BaseHost, Change, Survey
from fonttag_fontmanager.marks import joined, plan, without
from fonttag_fontmanager.records import Record, model_of, stamp
from fonttag_fontmanager.safety import HostRunningError, back_up, running_process
from fonttag_fontmanager.scope import NOTHING, Scope
from fonttag_fontmanager.sharing import enlist, own_marks, withdraw
from fonttag_fontmanager.tagging import Source

log = logging.getLogger("fonttag")


@dataclass(frozen=True)
class SyncResult:
    host: BaseHost
    place: Path
    change: Change | None = None
    """None where there was an error."""
    changed: bool = False
    backup: Path | None = None
    error: str | None = None


def sync(
    library: Library, names: Sequence[str] = (), *, dry_run: bool = False, remove: bool = False
) -> Iterator[SyncResult]:
    """Syncs the named hosts, or those that are present. One that fails does not stop the rest."""
    targets = _targets(library, names, remove)
    if targets and not remove:
        library.filled_catalog(installed=not dry_run)
    with _lock(library):
        run = _Run(library, dry_run, remove)
        for host, place in targets:
            yield run.attempt(host, place)


def keep_current(library: Library) -> None:
    """Updates the places that were synced before. Those that cannot be are tried again later."""
    hosts = _hosts(library)
    with _lock(library):
        run = _Run(library, narrowly=True)
        # A model that has seen only some of the fonts would take the tags off all the others.
        for record in Record.following(library) if library.is_tagged else ():
            host = hosts.get(record.host)
            if not host or record.is_current(run.revision) or _is_uninstalled(host, record):
                continue
            # Looking ahead spares a whole survey. Every write looks for itself.
            if not record.is_untouched() and (process := running_process(host)):
                error = str(HostRunningError(process)) if record.revision != run.revision else None
            else:
                error = run.attempt(host, record.place).error
            if error:
                log.warning("%s was not updated: %s", host.name, error)


def _hosts(library: Library) -> dict[str, BaseHost]:
    return dict(library.plugins.collect("fonttag_sync_hosts", lambda host: (host.name, host)))


def _lock(library: Library) -> FileLock:
    return FileLock(library.home / "sync.lock")


def _is_uninstalled(host: BaseHost, record: Record) -> bool:
    return record.written and not (record.place.exists() or host.is_present(record.place))


def _targets(library: Library, names: Sequence[str], remove: bool) -> list[tuple[BaseHost, Path]]:
    hosts = _hosts(library)
    for name in names:
        if name not in hosts:
            raise UsageError(f"{name} is not a host: choose from {', '.join(hosts)}")
    records = Record.all(library.home)
    targets = []
    for name in dict.fromkeys(names or hosts):
        host = hosts[name]
        known = host.places() if names or not host.only_when_named else []
        places = [place for place in known if host.is_present(place)]
        synced = [record.place for record in records if record.host == name]
        # A new place goes first: it may be a copy of one whose record is about to change.
        places = sorted([*places, *synced] if remove else places, key=synced.__contains__)
        if names and not known:
            raise FonttagError(f"{name} does not exist on this system")
        if names and not (places or remove):
            places = known[:1]
        targets += [(host, place) for place in dict.fromkeys(places)]
    return targets


@dataclass
class _Run:
    """Shares one reading of the library among the places."""

    library: Library
    dry_run: bool = False
    remove: bool = False
    narrowly: bool = False

    def __post_init__(self) -> None:
        self.revision = self.library.revision

    @cached_property
    def source(self) -> Source:
        return Source(self.library.catalog(update=False))

    def attempt(self, host: BaseHost, place: Path) -> SyncResult:
        try:
            return self._sync(host, Record.of(self.library.home, host.name, place))
        except OSError as error:
            return SyncResult(host, place, error=f"{error.filename or place}: {error.strerror}")
        except Exception as error:  # a plugin's host may raise anything
            return SyncResult(host, place, error=describe_error(error))

    def _sync(self, host: BaseHost, record: Record) -> SyncResult:
        place, scope, surveyed = record.place, Scope(record), stamp(record.place)
        narrowly = self.narrowly and record.is_untouched()
        if self.remove and not surveyed:
            survey = NOTHING
        else:
            survey = scope.survey(host, self.source, narrowly=narrowly)
        if self.remove:
            survey = replace(survey, wanted={})
        written = own_marks(scope, survey, self.remove)
        change = plan(survey, written, disposable=record.missing > 0)
        reordered = host.ranked and bool(change.ours) and change.result != survey.held
        result = SyncResult(host, place, change, changed=bool(change.tags) or reordered)
        if self.dry_run:
            return result
        record.model = model_of(self.library)
        if result.changed:
            if process := running_process(host):
                raise HostRunningError(process)
            if place.is_file() and stamp(place) != surveyed:
                raise FonttagError(f"another program has just changed {place}: sync again")
            if not record.written:
                result = replace(result, backup=back_up(record, survey.held))
            _write(scope, survey, change)
        record.stamp = stamp(place) if result.changed else surveyed
        self._finish(scope, change)
        return result

    def _finish(self, scope: Scope, change: Change) -> None:
        record = scope.record
        if self.remove:
            record.delete()
            scope.store.delete()
            withdraw(record)
            if change.result:  # the user's, which a later first sync must not take for its own
                scope.store.save_marks({})
            with suppress(OSError):  # rmdir stops at the first folder that is in use
                for path in (record.place, *record.place.parents)[: record.missing]:
                    if path.exists():
                        path.rmdir()
            return
        scope.claim(change.ours)
        scope.remember()
        record.revision = self.revision
        record.save()
        enlist(record)


def _write(scope: Scope, survey: Survey, change: Change) -> None:
    """Marks are recorded before they are written, so that a crash leaves none unaccounted for."""
    record = scope.record
    claimed = joined(change.ours, change.removed) if change.removed else change.ours
    record.written, record.revision = True, None
    record.save()
    scope.claim(claimed)
    enlist(record)
    try:
        survey.write(change)
    except Exception:
        scope.claim(without(claimed, change.added))
        raise
