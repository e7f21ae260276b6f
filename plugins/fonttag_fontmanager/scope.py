"""How much of a place a sync has to look at.

While a place is as the last sync left it, only the marks in which the library now differs from
the record can need a change. They go through the same steps as the whole would.
"""

from collections.abc import Set
from dataclasses import replace
from typing import cast

from fonttag.hosts import BaseHost, Host, Marks, Survey
from fonttag_fontmanager.listing import Listing, ListingHost, Part, Request
from fonttag_fontmanager.marks import joined, without
from fonttag_fontmanager.records import Record
from fonttag_fontmanager.stored import Store
from fonttag_fontmanager.tagging import Source

NOTHING = Survey({}, {}, lambda change: None)


class Scope:
    """A part of a place, with the same part of its record. At first it is the whole."""

    def __init__(self, record: Record) -> None:
        self.record, self.store, self.part = record, Store(record), Part()
        self.recorded: Marks | None = None
        self._outside: Marks = {}  # what is recorded of the part's tags for other fonts
        self._digests: dict[str, str] = {}
        self._new_listing: tuple[str, Listing] | None = None

    def survey(self, host: BaseHost, source: Source, *, narrowly: bool) -> Survey:
        if not isinstance(host, ListingHost):
            self.recorded = self.store.marks()
            return cast(Host, host).survey(self.record.place, source.tagging, self.recorded)
        request = self._request(host, source, narrowly and bool(self.record.digests))
        if self.part.tags is not None and not self.part.tags:
            return NOTHING
        survey = host.read(self.record.place, request)
        held, rest = self.part.of(survey.held), self.part.others(survey.held)
        return Survey(
            held,
            survey.wanted,
            lambda change: survey.write(replace(change, result=joined(rest, change.result))),
            None if survey.ours is None else self.part.of(survey.ours),
        )

    def claim(self, marks: Marks) -> None:
        """Records which of the part's marks are this library's."""
        if marks != self.recorded:
            self.store.save_marks(joined(self._outside, marks), self.part.tags)
            self.recorded = marks

    def remember(self) -> None:
        """Keeps what the next sync needs to be a narrow one."""
        self.record.digests = self._digests
        if self._new_listing:
            self.store.save_listing(*self._new_listing)

    def _request(self, host: ListingHost, source: Source, narrowly: bool) -> Request:
        edition, before = source.edition, self.record.digests
        if not (listing := self.store.listing(edition) if narrowly else None):
            listing = Listing.of(host, self.record.place, source)
            self._new_listing = edition, listing
        chosen = host.chosen(source, listing)
        self._digests = {tag: source.digests[chosen[tag]] for tag in chosen}
        changed = {tag for tag, _ in before.items() ^ self._digests.items()}
        self.recorded = self.store.marks(changed if narrowly else None)
        if narrowly and self.recorded is None:
            return self._request(host, source, narrowly=False)
        wanted = {
            tag: listing.fonts(source.rows_with(chosen[tag]))[: host.most]
            for tag in chosen
            if tag in changed or not narrowly
        }
        if narrowly:
            recorded = self.recorded or {}
            stripped = host.stripped(recorded) if self._new_listing else set()
            self._narrow(host, wanted, recorded, stripped)
        return Request(source, listing.names, self.part, self.part.of(wanted), self.recorded)

    def _narrow(
        self, host: ListingHost, wanted: Marks, recorded: Marks, stripped: Set[str]
    ) -> None:
        def unlike(tag: str) -> Set[str]:
            now, then = wanted.get(tag, ()), recorded.get(tag, ())
            if now == then and not stripped:
                return set()
            return {*now, *then} if host.ranked else ({*now} ^ {*then}) | (stripped & {*now})

        fonts = {tag: unlike(tag) for tag in {*wanted, *recorded}}
        tags = {tag for tag in fonts if fonts[tag]}
        self.part = Part(tags, set().union(*fonts.values()) if host.by_font else None)
        self.recorded = without(self.part.of(recorded), {})
        self._outside = without(Part(tags).of(recorded), self.recorded)
