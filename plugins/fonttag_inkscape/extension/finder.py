"""fonttag's own search, kept to the faces that Inkscape can use."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from fonttag import (
    DEFAULT_PREVIEW,
    Catalog,
    Completer,
    Match,
    Partners,
    Query,
    Results,
    UsageError,
    Words,
    pair_catalog,
    regular_of,
    search_catalog,
)

from . import STAR_FILES
from .choices import Choice, Choices
from .css import CssFont
from .shortlist import NAME, Star, leave_star, starred_rows
from .usable import UsableFonts

KINDS = ("sans", "serif", "slab", "script", "monospace", "rounded", "playful", "blackletter")
_DETAILS = ("two-story-a", "two-story-g", "one-story-a", "one-story-g", "round-dots", "square-dots")
_GENERIC = ("", "sans", "sans-serif", "serif", "monospace", "cursive", "fantasy", "system-ui")


@dataclass(frozen=True)
class Model:
    """A font that the results look like, or go with."""

    font: Choice | str
    """A name stands for a well-known font that is not installed."""
    partners: bool = False

    def __str__(self) -> str:
        if isinstance(self.font, str):
            return f"in place of {self.font}"
        return f"{'partners for' if self.partners else 'like'} {self.font.face.name}"


@dataclass(frozen=True)
class Answer:
    choices: Sequence[Choice]
    reading: str
    refinements: Sequence[str] = ()
    """Tags that would narrow these choices down."""
    tags: Sequence[str] = ()
    """Tags that the query asks for by name."""
    preview: str = DEFAULT_PREVIEW


class Finder:
    def __init__(self, catalog: Catalog, words: Words, usable: UsableFonts, folder: Path) -> None:
        """`folder` is where the stars are left."""
        self._catalog, self._words, self._folder = catalog, words, folder
        self.guesses = Completer(catalog, words).guesses
        self.choices = Choices(catalog, usable)
        self.collections = [name for name in catalog.collections if name != NAME]

    def find(
        self, query: Query, model: Model | None = None, rows: Sequence[int] | None = None
    ) -> Answer:
        """Searches all rows unless some are given. Raises UsageError when the query is wrong."""
        while True:
            results = self._search(query, model, rows)
            checked = [self.choices.check(match.row, match) for match in results]
            if all(checked):
                break
            for match, choice in zip(results, checked, strict=True):
                if not choice:  # its siblings are likely next, and as likely to be missing
                    self.choices.family(match.family)
        choices = list(map(_explained, filter(None, checked), results))
        like = str(model) if model and isinstance(model.font, Choice) else ""
        parts = [results.title if isinstance(results, Partners) else like, str(results.reading)]
        reading = " + ".join(filter(None, parts))
        tags = [wish.tag for wish in results.reading.wishes if wish.tag and not wish.negated]
        message = " — ".join(filter(None, [" ".join(results.notes), reading]))
        return Answer(choices, message, _refinements(results), tags, results.preview)

    def tour(self, query: Query) -> Answer:
        """Something to start from, before any word is typed."""
        kinds = [kind for kind in KINDS if kind in self._catalog.tags]
        choices: dict[str, Choice] = {}
        for kind in kinds:
            for choice in self.find(replace(query, words=kind, limit=1)).choices:
                if kind in choice.face.own_tags:
                    choices.setdefault(choice.face.family, choice)
        return Answer(list(choices.values()), "one font of each kind", kinds)

    def selected(self, font: CssFont) -> Model | None:
        """What the selection's font stands for: for a missing Calibri, Calibri's stand-ins."""
        if not self.choices.usable.has_family(font.family) and font.family.lower() not in _GENERIC:
            model = Model(font.family + " Bold" * (font.weight >= 600) + " Italic" * font.slanted)
            with suppress(UsageError):
                self.find(Query(limit=1), model)
                return model
        choice = self.choices.recognise(font)
        return Model(choice) if choice else None

    def collection(self, name: str) -> list[int]:
        return self._catalog.collection(name).rows

    def members(self, name: str, limit: int, every_style: bool) -> list[Choice]:
        """The first of a collection, in its order. A whole family is shown by its regular face."""
        listed: list[Choice] = []
        for member in self._catalog.collection(name).members:
            if len(listed) < limit and (choices := self.choices.among(member.rows)):
                regular = regular_of(choice.face for choice in choices)
                listed += [choice for choice in choices if every_style or choice.face is regular]
        return listed

    def shortlist(self) -> list[Choice]:
        return self.choices.among(starred_rows(self._catalog, [*self._folder.glob(STAR_FILES)]))

    def star(self, choice: Choice, given: bool) -> None:
        key = self._catalog.keys[choice.row].decode()
        leave_star(self._folder, Star(key, choice.face.name, given))

    def lacking(self) -> int:
        return self.choices.usable.lacking(self._catalog)

    def meaning(self, tag: str) -> str:
        return self._catalog.tags[tag].meaning if tag in self._catalog.tags else "Your own tag"

    def _search(self, query: Query, model: Model | None, rows: Sequence[int] | None) -> Results:
        among = self.choices.allowed
        if rows is not None:
            among = among & np.isin(np.arange(len(among)), rows)
        font = model.font if model else None
        like = font.row if isinstance(font, Choice) else font
        if model and model.partners and isinstance(like, int):
            return pair_catalog(self._catalog, like, query, self._words, among=among)
        return search_catalog(self._catalog, query, self._words, like, among)


def _explained(choice: Choice, match: Match) -> Choice:
    return replace(choice, score=match.score, why=match.why, styles=match.family_styles)


def _refinements(results: Results) -> list[str]:
    """The tags that split the results most evenly come first. Nobody narrows by a detail."""
    counts = Counter(tag for match in results for tag in match.own_tags)
    fresh = [tag for tag in counts if tag not in (*results.reading.tags, *_DETAILS)]
    return sorted(fresh, key=lambda tag: abs(counts[tag] - len(results) / 2))
