"""From a person's words to ranked faces, with NumPy and the standard library alone."""

from fonttag.search.core import search
from fonttag.search.jobs import extra_words, similar, suggest
from fonttag.search.query import Options, Query
from fonttag.search.results import Match, Reason, Results
from fonttag.search.words import Words

__all__ = [
    "Match",
    "Options",
    "Query",
    "Reason",
    "Results",
    "Words",
    "extra_words",
    "search",
    "similar",
    "suggest",
]
