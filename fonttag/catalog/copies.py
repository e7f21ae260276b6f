"""The columns that have an entry for each face of each file. A row's copies lie side by side."""

import json
import os
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from fonttag.catalog.columns import Arrays, Mask, Rows, Texts
from fonttag.faces.about import About, revived
from fonttag.faces.coverage import coverage_at, writing
from fonttag.faces.face import Copy, write_together
from fonttag.paths import AnyPath, spellings

_FACTS = tuple(vars(About()))


class Copies:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._firsts, self._fonts = arrays["first_copies"], arrays["copy_fonts"]
        self._paths, self._axes = Texts(arrays, "paths"), Texts(arrays, "axes")
        self._names = [Texts(arrays, name) for name in ("families", "styles", "postscript_names")]
        # A family's faces share these values.
        self._fact = cache(lambda name, at: revived(name, json.loads(Texts(arrays, name)[at])))
        self._coverage = cache(partial(coverage_at, arrays["coverages"]))

    def of_row(self, row: int, preferred: Container[int], text: str) -> tuple[Copy, ...]:
        """Those that can write the text come first, and of equals the `preferred`."""
        copies = {at: self._copy(at) for at in range(self._firsts[row], self._firsts[row + 1])}
        if len(copies) == 1:
            return tuple(copies.values())
        order = sorted(copies, key=lambda at: (not copies[at].covers(text), at not in preferred))
        return tuple(copies[at] for at in order)

    def fonts_of(self, rows: Iterable[int]) -> list[int]:
        fonts = (self._fonts[self._firsts[row] : self._firsts[row + 1]].tolist() for row in rows)
        return list(dict.fromkeys(chain.from_iterable(fonts)))

    def paths_of(self, rows: Iterable[int]) -> set[str]:
        firsts = self._firsts
        return {self._paths[at] for row in rows for at in range(firsts[row], firsts[row + 1])}

    def rows_of_fonts(self, fonts: Iterable[int]) -> dict[int, int]:
        found = np.flatnonzero(np.isin(self._fonts, np.fromiter(fonts, np.int64), kind="table"))
        return dict(zip(self._fonts[found].tolist(), self.rows_of(found).tolist(), strict=True))

    def rows_of(self, copies: Rows) -> Rows:
        return np.searchsorted(self._firsts, copies, "right") - 1

    def names(self) -> Iterable[tuple[int, str, int, str, str, str]]:
        rows = self.rows_of(np.arange(self._firsts[-1])).tolist()
        indexes, names = self._arrays["indexes"].tolist(), [texts.all() for texts in self._names]
        return zip(rows, self._paths.all(), indexes, *names, strict=True)

    def under(self, path: AnyPath) -> Rows:
        forms = spellings(path)
        files = [self._paths.equal_to(each) for each in forms]
        inside = [self._paths.starting_with(each.rstrip(os.sep) + os.sep) for each in forms]
        return np.concatenate(files + inside)

    def named(self, column: str, key: str) -> Rows:
        found = Texts(self._arrays, column).equal_to(key)
        if column != "other_keys" or not len(found):
            return found
        lists = self._arrays["other_keys.owners"][found]
        return np.flatnonzero(np.isin(self._arrays["other_names.numbers"], lists, kind="table"))

    def writing(self, text: str, within: Sequence[AnyPath]) -> Mask:
        """The rows that can write the text by one copy, or by their web fonts together."""
        own, joint = self._arrays["coverage_numbers"], self._arrays["joint_coverage_numbers"]
        count = int(max(own.max(initial=-1), joint.max(initial=-1))) + 1
        able = writing(self._arrays["coverages"], count, text)
        inside = np.full(len(own), not within)
        for path in within:
            inside[self.under(path)] = True
        rows: Mask = np.logical_or.reduceat(able[own] & inside, self._firsts[:-1])
        counts = np.add.reduceat(inside, self._firsts[:-1])
        rows |= able[joint] & (counts == np.diff(self._firsts))
        for row in np.flatnonzero(able[joint] & ~rows & (counts > 1)):  # partly inside
            places = filter(inside.item, range(self._firsts[row], self._firsts[row + 1]))
            rows[row] = write_together(map(self._copy, places), text)
        return rows

    def where(self, fact: str, test: Callable[[Any], bool]) -> Mask:
        values = json.loads(f"[{','.join(Texts(self._arrays, fact).all())}]")
        passed = np.array([test(revived(fact, value)) for value in values], bool)
        return passed[self._arrays[f"{fact}.numbers"][self._firsts[:-1]]]

    def _copy(self, at: int) -> Copy:
        arrays = self._arrays
        return Copy(
            Path(self._paths[at]),
            arrays["indexes"].item(at),
            json.loads(self._axes[at]),
            *(texts[at] for texts in self._names),
            coverage=self._coverage(arrays["coverage_numbers"].item(at)),
            **{name: self._fact(name, arrays[f"{name}.numbers"].item(at)) for name in _FACTS},
        )
