"""Faces as the page knows them: by their keys, and never by a path that it could choose."""

from typing import Any

import numpy as np

from fonttag import Browser, Face, Match, UsageError, missing_from, sample_for

Json = dict[str, Any]

_TELLING = ("own", "class", "genre", "effect", "theme", "mood")
_TAGS_ON_A_CARD = 3


def row_of(browser: Browser, key: str) -> int:
    rows = np.flatnonzero(browser.catalog.keys == key.encode(errors="replace"))
    if not rows.size:
        raise UsageError("This font is no longer in the library.")
    return int(rows[0])


def face_of(browser: Browser, key: str) -> Face:
    return browser.catalog.faces([row_of(browser, key)])[0]


def family_rows(browser: Browser, row: int) -> list[int]:
    """By width, then weight, each upright before its italic."""
    catalog = browser.catalog
    rows = np.flatnonzero(catalog.family_numbers == catalog.family_numbers[row])
    order = np.lexsort(
        [catalog.italics[rows], catalog.weights[rows], abs(catalog.widths[rows] - 100.1)]
    )
    return list(map(int, rows[order]))


def card(browser: Browser, row: int, face: Face, text: str) -> Json:
    sample = sample_for(face, text)
    key = browser.catalog.keys[row].decode()
    return {
        "key": key,
        # The instances of a variable font are loaded once.
        "font": str(hash((face.paths, face.index, face.version))) if face.ranges else key,
        "family": face.family,
        "style": face.style,
        "axes": face.axes,
        "styles": int(browser.style_counts[row]),
        "variable": bool(face.ranges),
        "sample": sample,
        "missing": missing_from(face, text),
        "tags": _telling_tags(browser, face),
        "why": face.why if isinstance(face, Match) and face.reasons else "",
    }


def cards_of(browser: Browser, rows: list[int], text: str) -> list[Json]:
    faces = browser.catalog.faces(rows)
    return [card(browser, row, face, text) for row, face in zip(rows, faces, strict=True)]


def _telling_tags(browser: Browser, face: Face) -> list[str]:
    """The strongest tag of each kind that tells families apart."""
    known = browser.catalog.tags
    telling = [tag for tag in face.own_tags if tag not in ("text", "display")]
    strongest = {known[t].kind if t in known else "own": t for t in reversed(telling)}
    return [strongest[kind] for kind in _TELLING if kind in strongest][:_TAGS_ON_A_CARD]
