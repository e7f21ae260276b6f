"""The classes of text faces, and what a query means when its words disagree on the class."""

from collections.abc import Sequence
from dataclasses import replace

from fonttag.search.parsing.reading import Wish

_GENRES = {
    "sans": "geometric-sans humanist-sans grotesque neo-grotesque",
    "serif": "old-style venetian transitional modern-serif didone scotch",
    "slab": "clarendon geometric-slab humanist-slab",
}
CLASS_OF = {tag: name for name, genres in _GENRES.items() for tag in (name, *genres.split())}


def in_the_named_class(wishes: Sequence[Wish]) -> list[Wish]:
    """A novel suggests a serif, but "a sans for a novel" has settled that."""
    named = {CLASS_OF[wish.tag] for wish in wishes if wish.tag in CLASS_OF and not wish.negated}
    if not named:
        return list(wishes)
    rivals = {tag for tag, its in CLASS_OF.items() if its not in named}
    return [wish if wish.negated else _without(wish, rivals) for wish in wishes]


def _without(wish: Wish, rivals: set[str]) -> Wish:
    kept = tuple(
        tuple(term for term in terms if term.negated or not rivals.issuperset(term.tags)) or terms
        for terms in wish.choices
    )
    return replace(wish, choices=kept)
