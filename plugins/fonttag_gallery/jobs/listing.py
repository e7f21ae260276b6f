"""The library as a whole: its state, its cards and its counts."""

from typing import Any

from fonttag import DEFAULT_PREVIEW, Selection, UsageError, all_languages
from fonttag_cli.console import counted
from fonttag_gallery.jobs.faces import Json, card
from fonttag_gallery.session import Session

MOST_CARDS = 200


def status(session: Session) -> Json:
    session.look_for_changes()
    return {
        "work": next(map(vars, reversed(session.works)), None),  # gone only once its fonts are read
        "revision": session.revision,
        "families": len(session.browser.catalog.family_names),
        "trouble": session.trouble,
    }


def scan(session: Session, folder: str) -> Json:
    with session.working("Tagging font files") as progress:
        progress(0, 0)
        report = session.library.scan(folder.strip().strip("'\""), progress=progress)
    skipped = "".join(f" Skipped {each.path.name}: {each.reason}." for each in report.skipped[:3])
    if not (report.added or report.unchanged):
        raise UsageError(f"Found no fonts in {folder}.{skipped}")
    return {"said": f"Added {counted(report.added, 'face')}.{skipped}"}


def cards(session: Session, start: int, count: int, usual: str, **asked: Any) -> Json:
    """`usual` is the text to show when neither the person nor a language gives one."""
    browser, selection = session.browser, _selection(**asked)
    listing = browser.browse(selection)
    text = selection.text or (usual if listing.preview == DEFAULT_PREVIEW else listing.preview)
    page = listing.page(start, min(count, MOST_CARDS))
    return {
        "total": len(listing),
        "text": text,
        "cards": [card(browser, match.row, match, text) for match in page],
        "reading": str(listing.found.reading),
        "notes": listing.found.notes or ["No font has all of this."] * (not listing),
    }


def counts(session: Session, usual: str = "", **asked: Any) -> Json:
    found = session.browser.count(_selection(**asked))
    return {
        "facets": [vars(facet) | {"count": count} for facet, count in found.facets.items()],
        "scales": found.scales,
        "languages": sorted({language.name for language in all_languages()}),
    }


def _selection(having: list[str], lang: str | None, **others: Any) -> Selection:
    return Selection(having=(*having, *[f"lang:{lang}"] * bool(lang)), **others)
