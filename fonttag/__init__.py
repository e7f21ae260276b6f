"""Find the right font among your own by how it looks."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from fonttag.catalog.catalog import Catalog
    from fonttag.catalog.collections import Collection, Member
    from fonttag.errors import (
        FontError,
        FonttagError,
        LibraryError,
        ModelError,
        UsageError,
        describe_error,
    )
    from fonttag.faces.about import Axis, Licence
    from fonttag.faces.face import Copy, Face
    from fonttag.faces.family import Family
    from fonttag.faces.languages import all_languages
    from fonttag.faces.regular import regular_of
    from fonttag.faces.tag import Tag
    from fonttag.fonts.archives import archive_of, font_bytes
    from fonttag.fonts.typeface import Ink
    from fonttag.hooks import hookimpl
    from fonttag.identify.opening import PictureError
    from fonttag.identify.regions import Identification, Region
    from fonttag.labels.transfer.exchange import ExportFormat
    from fonttag.library.api import Library
    from fonttag.library.plugins import load_plugins
    from fonttag.output.guard import check_output
    from fonttag.output.handover.writing import HandOver
    from fonttag.output.repertoire import characters_of, missing_from, sample_for
    from fonttag.output.samples.drawing import draw_sample
    from fonttag.output.samples.pairs import draw_match
    from fonttag.output.samples.section import Section
    from fonttag.output.samples.sheets import check_sheet_path, write_sheet
    from fonttag.output.snippets import snippet
    from fonttag.output.web import draw_text, web_font
    from fonttag.scanning.report import ScanReport
    from fonttag.scanning.tagging import Tagger
    from fonttag.search.browsing import Browser, Listing, Selection
    from fonttag.search.completing import Completer
    from fonttag.search.core import search_catalog
    from fonttag.search.parsing.words import Words
    from fonttag.search.partners import Partner, Partners, pair_catalog
    from fonttag.search.query import Query
    from fonttag.search.results import DEFAULT_PREVIEW, Match, Results
    from fonttag.storage.succession import LostLabels
else:
    # Imported on first use: a command pays only for its own, and Inkscape has only some.
    _NAMES = {
        "catalog.catalog": "Catalog",
        "catalog.collections": "Collection Member",
        "errors": "FontError FonttagError LibraryError ModelError UsageError describe_error",
        "faces.about": "Axis Licence",
        "faces.face": "Copy Face",
        "faces.family": "Family",
        "faces.languages": "all_languages",
        "faces.regular": "regular_of",
        "faces.tag": "Tag",
        "fonts.archives": "archive_of font_bytes",
        "fonts.typeface": "Ink",
        "hooks": "hookimpl",
        "identify.opening": "PictureError",
        "identify.regions": "Identification Region",
        "labels.transfer.exchange": "ExportFormat",
        "library.api": "Library",
        "library.plugins": "load_plugins",
        "output.guard": "check_output",
        "output.handover.writing": "HandOver",
        "output.repertoire": "characters_of missing_from sample_for",
        "output.samples.drawing": "draw_sample",
        "output.samples.pairs": "draw_match",
        "output.samples.section": "Section",
        "output.samples.sheets": "check_sheet_path write_sheet",
        "output.snippets": "snippet",
        "output.web": "draw_text web_font",
        "scanning.report": "ScanReport",
        "scanning.tagging": "Tagger",
        "search.browsing": "Browser Listing Selection",
        "search.completing": "Completer",
        "search.core": "search_catalog",
        "search.parsing.words": "Words",
        "search.partners": "Partner Partners pair_catalog",
        "search.query": "Query",
        "search.results": "DEFAULT_PREVIEW Match Results",
        "storage.succession": "LostLabels",
    }
    _HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}
    __all__ = sorted(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'fonttag' has no attribute {name!r}")
        return getattr(import_module(f"fonttag.{_HOMES[name]}"), name)
