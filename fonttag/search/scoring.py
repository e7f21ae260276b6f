"""How well each face of a catalog meets the wishes of a query."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.columns import Rows
from fonttag.search.learned import SUREST_GUESS, learned_scores
from fonttag.search.parsing.reading import Wish
from fonttag.search.parsing.words import Term
from fonttag.search.results import Reason
from fonttag.search.retrieval import retrieval_scores
from fonttag.search.stand_ins import stand_ins

Scores = NDArray[np.float32]

_ESSENTIAL_WEIGHT = 0.8
_BLOCK = 4096
_EFFECTS = "outline inline shadow stencil pixel dotted striped patterned distressed sketch"
# Looks that swamp any other, and the further tags that invite each.
_INTRUDERS = {
    _EFFECTS: "glitch shaded ornate wacky horror",
    "horror": "halloween",
    "formal-script signature": "script connected calligraphic swash fancy valentine",
}
_INTRUSION_COST = 0.35
# Beside its stand-ins, an unreliable tag's own probability counts a little, however faint it is.
_WEIGHT_OF_A_HUNCH = 0.5
_FAINT = 0.03


class Scorer:
    def __init__(self, catalog: Catalog, wishes: Sequence[Wish]) -> None:
        self._catalog, self.wishes = catalog, wishes
        self.probability = cache(self._probability)
        self._strength = cache(self._strength_of)
        self._fits = [self._fit(wish) for wish in wishes]

    def scores(self, rows: Rows) -> NDArray[np.float64]:
        """The geometric mean over the wishes, so that one that is missed cannot be made up for."""
        product = np.ones(len(rows))
        for fit in self._fits:
            product *= fit[rows]
        if columns := self._retrieval_columns():
            return self._retrieved(rows, columns) * (product > 0)
        return product ** (1 / max(len(self._fits), 1)) * self._sobriety()[rows]

    def clearness(self, wish: Wish) -> Scores:
        """How far each face has what the wish cannot do without: 0.5 is just enough."""
        if wish.negated:
            return self._fit(wish)
        ones = np.ones(len(self._catalog), np.float32)
        clearness: Scores = np.maximum.reduce(
            [
                np.minimum.reduce([ones, *(self._term(t) for t in terms if _is_essential(t))])
                for terms in wish.choices
            ]
        )
        return clearness

    def reasons(self, row: int) -> tuple[Reason, ...]:
        labels = self._catalog.labels.get(row, {})
        reasons = []
        for wish, fit in zip(self.wishes, self._fits, strict=True):
            leading = max(wish.terms, key=lambda term: term.weight)
            open_tags = [self._catalog.tags.get(tag) for tag in leading.tags if tag not in labels]
            guess = None in open_tags
            unreliable = bool(open_tags) and all(tag and not tag.reliable for tag in open_tags)
            reasons.append(Reason(wish.name, float(fit[row]), guess, unreliable))
        return tuple(reasons)

    def _probability(self, tag: str) -> Scores:
        if tag in self._catalog.tags:
            return self._known(tag)
        # One font labelled "wedding" must not cost the word its other answers.
        meaning = next((wish.everyday for wish in self.wishes if wish.tag == tag), ())
        terms = [term for term in meaning if self._catalog.tags.keys() >= set(term.tags)]
        return learned_scores(self._catalog, tag, self._choice(terms) if terms else 0)

    def stand_ins(self, tag: str) -> list[Term]:
        """What is asked for in place of an unreliable tag, if this model has those tags."""
        tags = self._catalog.tags
        return [term for term in stand_ins(tags[tag]) if tags.keys() >= set(term.tags)]

    def _known(self, tag: str) -> Scores:
        own = self._catalog.scores(tag)
        if not (terms := self.stand_ins(tag)):
            return own
        hunch = 1 - _WEIGHT_OF_A_HUNCH * _FAINT / (own + _FAINT)
        suited: Scores = np.maximum(own, SUREST_GUESS * hunch * self._choice(terms))
        return np.where(own > 0, suited, own)  # the user may have removed the tag

    def _strength_of(self, tag: str) -> Scores:
        """The odds shifted to be even at the tag's threshold, so that rare tags weigh as much.

        They are at least even for a face's likeliest class and genre.
        """
        known, chance = self._catalog.tags.get(tag), self.probability(tag)
        threshold = min(max(known.threshold, 0.02), 0.98) if known else 0.5
        odds = chance * (1 - threshold)
        strength: Scores = odds / (odds + (1 - chance) * threshold)
        if known and known.kind in ("class", "genre"):
            return np.maximum(strength, np.float32(0.5) * self._catalog.has(tag))
        return strength

    def _term(self, term: Term) -> Scores:
        best: Scores = np.maximum.reduce([self._strength(tag) for tag in term.tags])
        return 1 - best if term.negated else best

    def _fit(self, wish: Wish) -> Scores:
        if wish.tag and not wish.negated:
            return self.probability(wish.tag)
        fit: Scores = np.maximum.reduce([self._choice(terms) for terms in wish.choices])
        return 1 - fit if wish.negated else fit

    def _choice(self, terms: Sequence[Term]) -> Scores:
        fit = np.ones(len(self._catalog), np.float32)
        for term in terms:
            fit *= 1 - term.weight + term.weight * self._term(term)
        return fit

    def _sobriety(self) -> Scores:
        """Who asks for a poster means no dripping or dotted letters, unless the words say so.

        A query of plain tags is taken at its word.
        """
        intrusion = np.zeros(len(self._catalog), np.float32)
        if not all(wish.tag and not wish.negated for wish in self.wishes):
            for tag in _uninvited(self.wishes) & self._catalog.tags.keys():
                intrusion = np.maximum(intrusion, self._strength(tag))
        return 1 - _INTRUSION_COST * intrusion

    def _retrieval_columns(self) -> list[int]:
        """The model's columns of a query that its learned ranking was trained for, else none."""
        if not self._catalog.retrieval or len(self.wishes) < 2:
            return []
        names = list(self._catalog.tags)[: len(self._catalog.retrieval["hidden"][0])]
        if any(wish.negated or wish.tag not in names for wish in self.wishes):
            return []
        return [names.index(str(wish.tag)) for wish in self.wishes]

    def _retrieved(self, rows: Rows, columns: list[int]) -> NDArray[np.float64]:
        weights = self._catalog.retrieval or {}
        scores = np.empty(len(rows))
        for start in range(0, len(rows), _BLOCK):
            block = rows[start : start + _BLOCK]
            chances = np.zeros((len(block), max(columns) + 1), np.float32)
            chances[:, columns] = np.transpose([fit[block] for fit in self._fits])
            scores[start : start + _BLOCK] = retrieval_scores(weights, chances, columns)
        return scores


def _is_essential(term: Term) -> bool:
    return term.weight >= _ESSENTIAL_WEIGHT


def _uninvited(wishes: Sequence[Wish]) -> set[str]:
    wanted = {tag for wish in wishes for tag in wish.wanted}
    # "Not bold" alone is met best by the strangest fonts, and means an ordinary one.
    uninvited = set() if wanted else {"display"}
    for looks, inviting in _INTRUDERS.items():
        if wanted.isdisjoint(f"{looks} {inviting}".split()):
            uninvited.update(looks.split())
    return uninvited
