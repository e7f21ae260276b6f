"""Answer for a document: its named fonts by their names, and other lettering by its looks."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from fonttag.catalog.catalog import Catalog
from fonttag.catalog.lookup import named_rows, regular_row
from fonttag.faces.names import face_key, typed_name
from fonttag.identify.documents import Document, UsedFont
from fonttag.identify.grouping import Group, group_lines
from fonttag.identify.matching import Matcher
from fonttag.identify.opening import Picture
from fonttag.identify.pages import find_lines
from fonttag.identify.recogniser import Recogniser
from fonttag.identify.regions import Region, merged
from fonttag.search.core import search_catalog, substitutes_for
from fonttag.search.query import Query
from fonttag.search.results import Match, Reason

log = logging.getLogger("fonttag")

MOST_DRAWN_PAGES, MOST_COMPARED_FONTS = 10, 30
_GENERIC = ("serif", "sans-serif", "monospace", "cursive")


def document_regions(document: Document, matcher: Matcher, text: str) -> list[Region]:
    """The font that says the text, or else the largest lettering of the first page, leads."""
    fonts = sorted(document.contents.fonts, key=lambda f: (not f.says_it, f.pages[:1], -f.size))
    named = [
        _named(font, document, matcher, compare=number < MOST_COMPARED_FONTS)
        for number, font in enumerate(fonts)
    ]
    drawn = _drawn_lettering(document, matcher.recogniser)
    return named + merged(chain(*(matcher.regions(*each, "" if fonts else text) for each in drawn)))


def _named(font: UsedFont, document: Document, matcher: Matcher, compare: bool) -> Region:
    catalog, pages = matcher.catalog, tuple(font.pages)
    if (kind := font.name.partition(" ")[0]) in _GENERIC:
        found = search_catalog(catalog, Query(kind, limit=matcher.limit))
        return Region(font.box, found.matches, close=True, name=font.name)
    itself = _itself(catalog, font.name)
    known = [*itself, *(substitutes_for(catalog, font.name, matcher.limit + 1) or ())]
    sure = [match for match in known if match.reasons and match.reasons[0].fact]
    region = Region(font.box, (), close=False)
    if font.embedded and compare and not itself and (picture := document.draw(pages[0], font.name)):
        lines = find_lines(picture.pixels, matcher.recogniser)
        region = matcher.region(picture, lines) if lines else region
    families: dict[str, Match] = {}
    for match in (*sure, *(region.matches or known)):
        families.setdefault(match.family, match)
    return replace(
        region,
        box=font.box,
        matches=tuple(families.values())[: matcher.limit],
        close=bool(sure) or region.close,
        pages=pages,
        name=font.name,
        in_library=bool(itself),
    )


def _itself(catalog: Catalog, name: str) -> list[Match]:
    rows = (
        catalog.named("postscript_keys", typed_name(name))
        or catalog.named("face_keys", face_key(name))
        or named_rows(catalog, name)
    )
    faces = catalog.faces([regular_row(catalog, rows)] if rows else [])
    return [Match.of(face, 1, reasons=(Reason("by name", 1, fact=True),)) for face in faces]


def _drawn_lettering(
    document: Document, recogniser: Recogniser
) -> Iterator[tuple[Picture, list[Group]]]:
    pages, has_fonts = document.contents.drawn, bool(document.contents.fonts)
    if len(pages) > MOST_DRAWN_PAGES:
        last = pages[MOST_DRAWN_PAGES - 1]
        log.warning("%s: outlined or scanned text after page %d is left out", document.name, last)
    for picture in filter(None, map(document.draw, pages[:MOST_DRAWN_PAGES])):
        lines = find_lines(picture.pixels, recogniser)
        if groups := group_lines(lines, recogniser, only_sure=has_fonts or len(pages) > 1):
            yield picture, groups
