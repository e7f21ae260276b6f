import pytest

from fonttag import Query, Words, search_catalog
from fonttag.search.filters import apply_filters
from fonttag.search.parsing.words import Fact


@pytest.fixture
def passing(library):
    """The families that pass a filter, written as `kind:value` or `-kind:value`, or as options."""

    def families(fact="", **options):
        catalog = library.catalog()
        if not fact:
            found = search_catalog(catalog, Query("sans", all=True, **options), Words())
            return sorted(match.family for match in found)
        facts = [Fact(*fact.removeprefix("-").split(":"), negated=fact.startswith("-"))]
        rows, _ = apply_filters(catalog, Query(), facts, ~catalog.under("/nowhere"))
        return sorted({face.family for face in catalog.faces(rows.nonzero()[0])})

    return families
