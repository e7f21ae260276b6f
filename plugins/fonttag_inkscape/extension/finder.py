"""fonttag's own search, kept to the faces that Inkscape can use."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from fonttag import (
    DEFAULT_PREVIEW,
    Catalog,
    Face,
    FonttagError,
    Query,
    Results,
    Words,
    search_catalog,
)

from .css import SLANT_AXES, CssFont
from .fontconfig import real_family
from .usable import UsableFonts

KINDS = ("sans", "serif", "slab", "script", "monospace", "rounded", "playful", "blackletter")
_DETAILS = ("two-story-a", "two-story-g", "one-story-a", "one-story-g", "round-dots", "square-dots")
_LAST_WORD = re.compile(r"[^\W\d_][\w-]*$")


@dataclass(frozen=True)
class Choice:
    row: int
    face: Face = field(compare=False)
    font: CssFont = field(compare=False)
    score: float = field(default=0, compare=False)
    why: str = field(default="", compare=False)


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
    def __init__(self, catalog: Catalog, words: Words, usable: UsableFonts) -> None:
        self._catalog, self._words, self._usable = catalog, words, usable
        self._tags = [*catalog.user_tags, *catalog.tags]
        self._choices: dict[int, Choice | None] = {}
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, _, _, family, _, _ in catalog.all_copies():
            self._rows[family].append(row)
        # Single faces are checked only when a search turns them up, so that the dialog opens fast.
        self._allowed = np.zeros(len(catalog), bool)
        installed = filter(usable.has_family, self._rows)
        self._allowed[[row for family in installed for row in self._rows[family]]] = True
        if not self._allowed.any():
            raise FonttagError("None of the tagged fonts is installed: run `fonttag scan`.")

    def find(self, query: Query, like: Choice | None = None) -> Answer:
        """Raises UsageError when the query is wrong."""
        row = like.row if like else None
        while True:
            results = search_catalog(self._catalog, query, self._words, row, self._allowed)
            checked = [self._choice(match.row, match) for match in results]
            if all(checked):
                break
            for match, choice in zip(results, checked, strict=True):
                if not choice:  # its siblings are likely next, and as likely to be missing
                    self._family(match.family)
        pairs = zip(filter(None, checked), results, strict=True)
        choices = [replace(choice, score=match.score, why=match.why) for choice, match in pairs]
        parts = [f"like {like.face.name}" if like else "", str(results.reading)]
        reading = " ".join(results.notes) or " + ".join(filter(None, parts))
        tags = [wish.tag for wish in results.reading.wishes if wish.tag and not wish.negated]
        return Answer(choices, reading, _refinements(results), tags, results.preview)

    def tour(self, query: Query) -> Answer:
        """Something to start from, before any word is typed."""
        kinds = [kind for kind in KINDS if kind in self._catalog.tags]
        choices: dict[str, Choice] = {}
        for kind in kinds:
            for choice in self.find(replace(query, words=kind, limit=1)).choices:
                if kind in choice.face.own_tags:
                    choices.setdefault(choice.face.family, choice)
        return Answer(list(choices.values()), "one font of each kind", kinds)

    def recognise(self, font: CssFont) -> Choice | None:
        """The face of the library that Inkscape draws for this CSS."""
        if not self._usable.has_family(font.family):
            font = replace(font, family=real_family(font.family))
        if not (drawn := self._usable.drawn(font)):
            return None
        wanted = {"wght": font.weight, **font.axes}

        def distance(choice: Choice) -> tuple[float, ...]:
            axes, same = choice.font.axes, self._usable.drawn(choice.font) == drawn
            return sum(abs(axes[axis] - wanted[axis]) for axis in axes.keys() & wanted), not same

        family = [choice for name in drawn.families for choice in self._family(name)]
        of_file = [c for c in family if (f := self._usable.drawn(c.font)) and f.file == drawn.file]
        return min(of_file, key=distance, default=None)

    def slanting(self, choice: Choice) -> dict[str, float]:
        """The axis values of the family's other slant, where one file holds both."""
        family = self._family(choice.face.family)
        others = (each.font.axes for each in family if each.font.slanted != choice.font.slanted)
        other = next(others, {})
        return {axis: other.get(axis, 0) for axis in SLANT_AXES if axis in choice.font.axes}

    def complete(self, words: str) -> str:
        """Finish a half-typed last word, so that the results follow each key."""
        last = _LAST_WORD.search(words)
        if not last or (start := last[0].lower()) in self._whole_words:
            return words
        ending = next((name for name in self._completions if name.startswith(start)), None)
        return words[: last.start()] + ending if ending else words

    def lacking(self) -> int:
        return self._usable.lacking(self._catalog)

    def meaning(self, tag: str) -> str:
        return self._catalog.tags[tag].meaning if tag in self._catalog.tags else "Your own tag"

    @cached_property
    def _completions(self) -> list[str]:
        return [*self._tags, *sorted(self._words.names(), key=len)]

    @cached_property
    def _whole_words(self) -> set[str]:
        return {*self._tags, *self._words.tokens(), *" ".join(self._rows).lower().split()}

    def _family(self, family: str) -> list[Choice]:
        rows = self._rows.get(family, [])
        return list(filter(None, map(self._choice, rows, self._catalog.faces(rows))))

    def _choice(self, row: int, face: Face) -> Choice | None:
        """None, and out of later searches, when Inkscape can use no copy of the face."""
        if row not in self._choices:
            copies = (replace(face, **vars(copy)) for copy in face.copies)
            usable = (Choice(row, each, css) for each in copies if (css := self._usable.css(each)))
            self._choices[row] = next(usable, None)
            self._allowed[row] = self._choices[row] is not None
        return self._choices[row]


def _refinements(results: Results) -> list[str]:
    """The tags that split the results most evenly come first. Nobody narrows by a detail."""
    counts = Counter(tag for match in results for tag in match.own_tags)
    fresh = [tag for tag in counts if tag not in (*results.reading.tags, *_DETAILS)]
    return sorted(fresh, key=lambda tag: abs(counts[tag] - len(results) / 2))
