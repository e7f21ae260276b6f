"""Choose and order the faces for a query that has been read, and say how good they are."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from fonttag.catalog.catalog import PICTURE_TAGS, Catalog, Mask
from fonttag.catalog.columns import Rows
from fonttag.search import ordering
from fonttag.search.expectations import expectedness, names_letters
from fonttag.search.filters import folders_of, letters_of
from fonttag.search.learned import FEWEST_EXAMPLES
from fonttag.search.likeness import Example
from fonttag.search.merits import merits
from fonttag.search.pairing import Pairing
from fonttag.search.parsing.font_names import is_style
from fonttag.search.parsing.reading import ParsedQuery
from fonttag.search.query import Query
from fonttag.search.results import Match, Reason
from fonttag.search.sentences import scorer_for
from fonttag.search.substitutes import Leads

_GOOD, _PASSABLE = (0.3, 0.3), (0.1, 0.2)  # the arguments of `_meeting`
_STEP = 0.4
_GENRE_SHARE = 0.25  # beside the likeness to a stand-in, which says more


class Ranking:
    def __init__(
        self,
        catalog: Catalog,
        query: Query,
        reading: ParsedQuery,
        example: Example | None,
        leads: Leads,
    ) -> None:
        self._catalog, self._query, self._reading, self._example = catalog, query, reading, example
        self._scorer, self._leads = scorer_for(catalog, reading), leads
        self._likeness = example.likeness(catalog) if example else leads.likeness()
        # The likeness to a font's stand-ins already speaks for its genre.
        wishes = (self._likeness is not None and reading.steering) or reading.wishes
        self._clearness = {wish: self._scorer.clearness(wish) for wish in wishes}
        self._expected = expectedness(catalog, query, reading, example)
        # With an example the words only steer, so they need not be met in full.
        self._good = self._meeting(*(_PASSABLE if example else _GOOD)) & ~self._off_topic
        self._leading = leads.mask.copy()
        for wish, clearness in self._clearness.items():  # "Futura, but rounded" is not Futura
            if wish.tag and is_style(wish.tag) and not wish.negated:
                self._leading &= leads.in_style()
            elif wish.tag or wish in reading.steering:
                self._leading &= clearness >= min(_GOOD)

    def has_good(self, allowed: Mask) -> bool:
        return bool((allowed & (self._good | self._leading)).any())

    def eligible(self, allowed: Mask) -> Mask:
        """Without the weak matches, unless there are no others."""
        if self._query.all:
            return allowed
        # "Warmer" is a matter of degree, which the scores weigh against the likeness.
        by_degree = self._reading.is_description or any(not w.tag for w in self._reading.steering)
        choosy = self.has_good(allowed) and not by_degree
        fitting = self._meeting(*_PASSABLE) if choosy else True
        return allowed & (self._leading | (fitting & ~self._off_topic))

    def rank(self, eligible: Mask, limit: int) -> ordering.Ranked:
        """The fonts that were named and their stand-ins, then the rest by their scores."""
        families, faces = self._catalog.family_numbers, self._query.faces
        first = self._leads.in_order(np.flatnonzero(eligible & self._leading), faces)
        taken = self._leading if faces else np.isin(families, families[self._leading & eligible])
        rest = self._by_score(np.flatnonzero(eligible & ~taken), first)
        rows, scores = ordering.led_by(first, rest)
        return rows[:limit], scores[:limit]

    def _by_score(self, rows: Rows, first: Rows) -> ordering.Ranked:
        catalog, query, off_topic = self._catalog, self._query, self._off_topic
        scores = self._scorer.scores(rows) * ~off_topic[rows]
        if self._example:
            scores = np.minimum(scores / self._enough(self._example), 1)
        elif self._likeness is not None and not self._reading.is_description:
            scores **= _GENRE_SHARE
        if self._likeness is not None:
            scores *= self._likeness[rows]
        ranked = rows, scores
        if not query.faces:
            plainness = 1 if self._example else ordering.plainness(catalog, rows, self._leads.style)
            labelled = scores == 1  # the very face that the user labelled
            preference = scores * plainness * self._expected[rows] + labelled
            ranked = ordering.best_of_families(catalog, ranked, preference)
        ranked = ordering.best_first(ranked)
        if not (query.all or query.faces):
            worth = merits(catalog, ranked[0], self._reading, self._likeness is not None)
            ranked = ordering.by_merit(catalog, ranked, worth * self._expected[ranked[0]])
            repeats = ordering.repeats(catalog, ordering.led_by(first, ranked))
            ranked = ordering.put_behind(ranked, repeats[len(first) :])
        if not query.all:
            ranked = ordering.put_behind(ranked, self._not_for_text()[ranked[0]])
        for behind in (self._unreadable(), off_topic):
            ranked = ordering.put_behind(ranked, behind[ranked[0]])
        return ranked

    def matches(self, rows: Rows, scores: Iterable[float]) -> tuple[Match, ...]:
        learned = [tag for tag in self._reading.tags if tag not in self._catalog.tags]
        letters = letters_of(self._query, self._reading.facts)
        faces = self._catalog.faces(rows, folders_of(self._query), letters)
        matches = []
        for row, score, face in zip(rows.tolist(), scores, faces, strict=True):
            reasons = self._scorer.reasons(row)
            if self._leading[row]:
                reasons = (self._leads.reason(row),)
            elif self._likeness is not None:
                label = "partner" if isinstance(self._example, Pairing) else "alike"
                reasons = (Reason(label, float(self._likeness[row])), *reasons)
            guesses = {tag: float(self._scorer.probability(tag)[row]) for tag in learned}
            tags, styles = {**face.tags, **guesses}, self._catalog.styles(row)
            matches.append(
                Match.of(face, score, tags=tags, reasons=reasons, styles=styles, row=row)
            )
        return tuple(matches)

    def notes(self, allowed: Mask, rows: Rows) -> Iterator[str]:
        if unknown := ", ".join(f"“{word}”" for word in self._reading.unknown):
            yield f"Not understood, and so left out: {unknown}."
        yield from self._leads.notes(rows)
        if not len(rows):
            yield "No font in the library answers this."
            return
        if not self.has_good(allowed):
            absent = [wish for wish, clear in self._clearness.items() if clear.max() < min(_GOOD)]
            asked = " + ".join(wish.name for wish in absent or self._reading.wishes)
            lacking = "all of this" if self._reading.sentence and not absent else f"“{asked}”"
            yield f"No good match for {lacking} in the library: these are only the nearest."
        for tag in self._reading.wanted:
            known = self._catalog.tags.get(tag)
            if known and not known.reliable and any(w.tag == tag for w in self._reading.wishes):
                suited = "; ".join(map(str, self._scorer.stand_ins(tag)))
                instead = f" Looked for what suits it instead: {suited}." if suited else ""
                yield f"“{tag}” is unreliable: the shapes of letters say little about it.{instead}"
            if not known and (self._catalog.scores(tag) > 0).sum() < FEWEST_EXAMPLES:
                yield f"Give “{tag}” to {FEWEST_EXAMPLES} fonts to find others like them."

    def _meeting(self, outright: float, overall: float) -> Mask:
        """The faces this clear for each tag that is named outright, and over all the wishes."""
        meeting, product = np.ones(len(self._catalog), bool), np.ones(len(self._catalog))
        for wish, clearness in self._clearness.items():
            product *= clearness
            if wish.tag:
                meeting &= clearness >= outright
        return meeting & (product >= overall ** len(self._clearness))

    def _enough(self, example: Example) -> float:
        """For "like this, but more playful": a clear step past the example, then likeness rules."""
        scorer = self._scorer
        if example.catalog is not self._catalog:
            scorer = scorer_for(example.catalog, self._reading)
        own = float(scorer.scores(np.array([example.row]))[0])
        return min(own + _STEP, (own + 1) / 2)

    @cached_property
    def _off_topic(self) -> Mask:
        """Fonts of pictures answer only those who ask for pictures, or for their own label."""
        catalog, wanted = self._catalog, self._reading.wanted
        likes_pictures = self._example and self._example.catalog.pictures[self._example.row]
        if likes_pictures or set(wanted) & set(PICTURE_TAGS):
            return np.zeros(len(catalog), bool)
        off_topic = catalog.pictures.copy()
        if self._query.text:  # who types cuneiform wants its fonts
            off_topic &= np.isin(catalog.scripts, [ordering.LATIN, "Zsym"])
        for row, labels in catalog.labels.items():
            off_topic[row] &= not any(labels.get(tag) for tag in wanted)
        return off_topic

    def _not_for_text(self) -> Mask:
        """Only such a font of the library, as the example, asks for more of them."""
        example, unsuited = self._example, ordering.not_for_text(self._catalog)
        if example and example.catalog is self._catalog and unsuited[example.row]:
            return np.zeros_like(unsuited)
        return unsuited

    def _unreadable(self) -> Mask:
        """The faces that cannot write the preview, when no filter has seen to that."""
        catalog, example = self._catalog, self._example
        if names_letters(self._query, self._reading):
            return np.zeros(len(catalog), bool)
        script = example.catalog.scripts[example.row] if example else ordering.LATIN
        unreadable: Mask = (catalog.scripts != script) & ~catalog.pictures
        return unreadable
