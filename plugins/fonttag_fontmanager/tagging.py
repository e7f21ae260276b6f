"""The tags and collections that hosts are given."""

import re

import numpy as np

from fonttag import Catalog, archive_of
from fonttag.hosts import HostFont, Tagging

# A tag becomes a file name for Inkscape, part of a list for Dolphin, and raw SQL in Fontmatrix.
_UNSAFE = re.compile(r'[\0-\x1f\x7f,"/\\:*?<>|]')


def tagging_of(catalog: Catalog) -> Tagging:
    # No host can open a font inside a zip.
    copies = [copy for copy in catalog.all_copies() if not archive_of(copy[1])]
    rows = np.array([copy[0] for copy in copies], np.intp)
    bearers: dict[str, list[int]] = {}
    for tag in sorted({*catalog.tags, *catalog.user_tags}):
        positions = np.flatnonzero(catalog.has(tag)[rows])
        if len(positions):
            positions = positions[np.argsort(-catalog.scores(tag)[rows[positions]], kind="stable")]
        bearers.setdefault(_spelled(tag), []).extend(positions.tolist())
    given = set(map(_spelled, catalog.given_tags))
    for name in catalog.collections:
        # No tag has a space, so a collection never mixes with the tag of its name.
        given.add(tag := _spelled(f"collection {name}"))
        order = {row: at for at, row in enumerate(catalog.collection(name).rows)}
        held = np.flatnonzero(np.isin(rows, list(order))).tolist()
        bearers.setdefault(tag, []).extend(sorted(held, key=lambda at: order[copies[at][0]]))
    fonts = [HostFont._make(copy[1:5]) for copy in copies]
    return Tagging(fonts, bearers, frozenset(given))


def _spelled(tag: str) -> str:
    return _UNSAFE.sub("-", tag.replace("'", "’")).lower()
