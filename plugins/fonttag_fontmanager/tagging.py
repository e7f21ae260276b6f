"""The tags and collections that hosts are given. Each part is worked out when it is first used."""

import re
import zlib
from collections import defaultdict
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from fonttag import Catalog, archive_of
from fonttag.hosts import HostFont, Tagging
from fonttag_fontmanager.installed import settings_digest

Numbers = NDArray[np.intp]

# A tag becomes a file name for Inkscape, part of a list for Dolphin, and raw SQL in Fontmatrix.
_UNSAFE = re.compile(r'[\0-\x1f\x7f,"/\\:*?<>|]')


class Source:
    """Speaks of the catalog's rows, so that a few tags cost no pass over all the files."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.rows_with = catalog, cache(self._rows_with)
        self.edition = catalog.edition + settings_digest()
        """Changes with the rows, and with which of them may count as installed."""
        self._tags: dict[str, list[str]] = defaultdict(list)
        self._collected: dict[str, list[int]] = defaultdict(list)
        for tag in sorted({*catalog.tags, *catalog.user_tags}):
            self._tags[_spelled(tag)].append(tag)
        for name in catalog.collections:
            # No tag has a space, so a collection never mixes with the tag of its name.
            self._collected[_spelled(f"collection {name}")] += catalog.collection(name).rows
        self.tags = [*self._tags, *self._collected]
        self.labelled = frozenset([*map(_spelled, catalog.given_tags), *self._collected])

    def bears(self, tag: str) -> NDArray[np.bool_]:
        rows = np.zeros(len(self.catalog), bool)
        rows[self._collected.get(tag, [])] = True
        for each in self._tags.get(tag, ()):
            rows |= self.catalog.has(each)
        return rows

    @cached_property
    def digests(self) -> dict[str, str]:
        """For each tag, a text that changes when `rows_with` does."""
        labels = defaultdict(list)  # one that agrees with the model still changes the order
        for row, its in self.catalog.labels.items():
            for tag in its:
                labels[tag].append(row)

        def digest(tag: str) -> str:
            order = self._collected.get(tag), [labels[each] for each in self._tags.get(tag, ())]
            content = np.packbits(self.bears(tag)).tobytes() + str(order).encode()
            return f"{self.edition}{zlib.crc32(content):08x}{zlib.adler32(content):08x}"

        return {tag: digest(tag) for tag in self.tags}

    @cached_property
    def fonts(self) -> Tagging:
        """Without their tags."""
        return Tagging(self._copies[0], {})

    @property
    def rows(self) -> Numbers:
        """The row of each of the fonts, in rising order."""
        return self._copies[1]

    @property
    def postscript_names(self) -> list[str]:
        return self._copies[2]

    @cached_property
    def tagging(self) -> Tagging:
        bearers = {tag: places_in(self.rows, self.rows_with(tag)).tolist() for tag in self.tags}
        return Tagging(self.fonts.fonts, bearers, self.labelled)

    def _rows_with(self, tag: str) -> Numbers:
        """The surest first."""
        parts = [np.array(self._collected.get(tag, []), np.intp)]
        for each in self._tags.get(tag, ()):
            rows = np.flatnonzero(self.catalog.has(each))
            parts.append(rows[np.argsort(-self.catalog.scores(each)[rows], kind="stable")])
        return np.concatenate(parts)

    @cached_property
    def _copies(self) -> tuple[list[HostFont], Numbers, list[str]]:
        # No host can open a font inside a zip.
        copies = [copy for copy in self.catalog.all_copies() if not archive_of(copy[1])]
        rows = np.array([copy[0] for copy in copies], np.intp)
        return [HostFont._make(copy[1:5]) for copy in copies], rows, [copy[5] for copy in copies]


def places_in(rising: Numbers, values: Numbers) -> Numbers:
    """Every place at which each of the values stands, in the order of the values."""
    tally = np.bincount(rising, minlength=values.max(initial=0) + 1)
    ends, counts = tally.cumsum()[values], tally[values]
    places: Numbers = np.repeat(ends - counts.cumsum(), counts) + np.arange(counts.sum())
    return places


def _spelled(tag: str) -> str:
    return _UNSAFE.sub("-", tag.replace("'", "’")).lower()
