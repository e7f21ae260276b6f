"""The search for partners, which like any other needs only NumPy and the standard library."""

from dataclasses import dataclass, field, replace
from typing import Any, get_args

from fonttag.catalog.catalog import Catalog, Mask
from fonttag.errors import UsageError
from fonttag.faces.face import Face
from fonttag.search.core import search_catalog
from fonttag.search.likeness import Example
from fonttag.search.pairing import Fit, Pairing, Role, role_of
from fonttag.search.parsing.words import Words
from fonttag.search.query import Query
from fonttag.search.results import Match, Reason, Results


@dataclass(frozen=True)
class Partner(Match):
    role: Role = "body"
    """Its own part in the pair."""
    beside: Face = field(kw_only=True, repr=False)
    """The face that it goes with."""

    @property
    def pair(self) -> tuple[Face, Face]:
        """The heading and the body."""
        return (self, self.beside) if self.role == "heading" else (self.beside, self)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"role": self.role}


@dataclass(frozen=True)
class Partners(Results):
    """Each match is a Partner, and `like` is the face that they go with."""

    role: Role = "heading"
    """What that face was taken for."""

    @property
    def title(self) -> str:
        wanted = "Body fonts" if self.role == "heading" else "Headings"
        return f"{wanted} for {self.like.name}" if self.like else wanted


def pair_catalog(
    catalog: Catalog,
    font: int | Example,
    query: Query,
    words: Words | None = None,
    role: Role | None = None,
    among: Mask | None = None,
) -> Partners:
    """Rank partners for a row or an Example, as `search_catalog` ranks the faces like it.

    `role` says what the font is. By default its look decides.
    """
    if role not in (None, *get_args(Role)):
        raise UsageError(f"the role is heading or body, not “{role}”")
    font = font if isinstance(font, Example) else Example(catalog, font)
    pairing = Pairing(font.catalog, font.row, role or role_of(font))
    results = search_catalog(catalog, query, words, pairing, among)
    fit, face = Fit(pairing, catalog), pairing.face
    scores = fit.scores()
    other = "body" if pairing.role == "heading" else "heading"

    def partner(match: Match) -> Partner:
        others = (reason for reason in match.reasons if reason.label != "partner")
        reasons = (Reason(fit.reason(match.row), float(scores[match.row])), *others)
        return Partner.of(match, match.score, reasons=reasons, role=other, beside=face)

    return Partners(
        **vars(replace(results, matches=tuple(map(partner, results)))), role=pairing.role
    )
