"""One family: its facts, glyphs, tags and neighbours."""

import unicodedata
from collections.abc import Iterator

from fontTools.unicodedata import block

import fonttag
from fonttag import Browser, Face, FonttagError, Query, UsageError
from fonttag_gallery.jobs.collecting import are_active
from fonttag_gallery.jobs.faces import Json, card, cards_of, face_of, family_rows, row_of
from fonttag_gallery.session import Session

_NEIGHBOURS = 6
_DOUBTFUL_TAGS = 6
_OF_ONE_STYLE = ("italic", "condensed", "wide", "small-caps")


def family(session: Session, face: str | None, name: str | None, text: str, prose: str) -> Json:
    browser = session.browser
    row = _find(browser, face or "", name)
    whole, [shown] = browser.catalog.family(row), browser.catalog.faces([row])
    return {
        "face": card(browser, row, shown, text),
        "styles": cards_of(browser, family_rows(browser, row), text),
        "title": fonttag.sample_for(shown, shown.family),
        "paragraph": _paragraph(shown, prose),
        "ranges": shown.ranges,
        "features": shown.features,
        "languages": whole.languages,
        **{fact: getattr(shown, fact) for fact in ("designer", "foundry", "version", "embedding")},
        "licence": shown.licence._asdict(),
        "files": sorted({(str(p.parent), p.name) for each in whole.faces for p in each.paths}),
        "tags": _tags(browser, shown),
        "vocabulary": [*browser.catalog.user_tags, *browser.catalog.tags],
        "snippets": dict(_snippets(browser, shown)),
        "active": are_active(session, whole.faces),
    }


def glyphs(session: Session, face: str, start: int, count: int) -> Json:
    characters = fonttag.characters_of(face_of(session.browser, face))
    named = [(each, unicodedata.name(each, "")) for each in characters[start : start + count]]
    starts = {block(each): at for at, each in reversed(list(enumerate(characters)))}
    blocks = sorted((at, name) for name, at in starts.items())
    return {"total": len(characters), "glyphs": named, "blocks": blocks}


def related(session: Session, face: str, text: str) -> Json:
    browser, query = session.browser, Query(limit=_NEIGHBOURS)
    row = row_of(browser, face)
    similar = fonttag.search_catalog(browser.catalog, query, browser.words, row)
    partners = fonttag.pair_catalog(browser.catalog, row, query, browser.words)
    return {
        "similar": [card(browser, match.row, match, text) for match in similar],
        "partners": [card(browser, match.row, match, text) for match in partners],
        "role": partners.role,
    }


def compared(session: Session, faces: list[str], text: str, prose: str) -> list[Json]:
    """Those that are still here, each with its family's styles."""
    browser, found = session.browser, []
    for key in faces:
        try:
            row = row_of(browser, key)
        except UsageError:
            continue
        rows = family_rows(browser, row)
        styles = cards_of(browser, rows, text)
        paragraph = _paragraph(face_of(browser, key), prose)
        found.append(styles[rows.index(row)] | {"others": styles, "paragraph": paragraph})
    return found


def label(session: Session, face: str, tag: str, change: str) -> list[Json]:
    """A tag of weight, width or slope is changed for one style, any other for its whole family."""
    if change not in ("add", "remove", "reset"):
        raise UsageError("a tag is added, removed or reset")
    browser = session.browser
    row, known = row_of(browser, face), browser.catalog.tags.get(tag := tag.strip().lower())
    alone = tag in _OF_ONE_STYLE or (known and known.kind == "weight")
    faces = browser.catalog.faces([row] if alone else family_rows(browser, row))
    session.library.label(faces, **{change: [tag]})
    session.read()
    return _tags(session.browser, face_of(session.browser, face))


def _find(browser: Browser, key: str, name: str | None) -> int:
    """By name if the key has gone, as it does when a font is updated."""
    try:
        return row_of(browser, key)
    except UsageError:
        if name not in browser.catalog.family_names:
            raise
    numbers = browser.catalog.family_numbers
    rows = family_rows(browser, int((numbers == browser.catalog.family_names.index(name)).argmax()))
    faces = browser.catalog.faces(rows)
    return rows[faces.index(fonttag.regular_of(faces))]


def _paragraph(face: Face, prose: str) -> str:
    """A face of another script repeats a line of its own."""
    line = fonttag.sample_for(face, prose)
    return " ".join([line] * max(len(prose) // (len(line) + 1), 1))


def _tags(browser: Browser, face: Face) -> list[Json]:
    """Those that it has, those that were taken off it, and those that it nearly has."""
    known = browser.catalog.tags
    others = [
        t for t in known.values() if t.reliable and t.name not in (*face.own_tags, *face.labels)
    ]
    near = sorted(others, key=lambda tag: -face.tags[tag.name] / max(tag.threshold, 0.01))
    names = dict.fromkeys([*face.own_tags, *face.labels, *(t.name for t in near[:_DOUBTFUL_TAGS])])
    return [
        {
            "name": name,
            "has": name in face.own_tags,
            "corrected": name in face.labels,
            "meaning": known[name].meaning if name in known else "Your own tag",
        }
        for name in names
    ]


def _snippets(browser: Browser, face: Face) -> Iterator[tuple[str, str]]:
    for language in ("css", "latex", "typst"):
        try:
            yield language, fonttag.snippet(face, language, browser.catalog)
        except (FonttagError, OSError) as error:
            yield language, str(error)
