"""The user's own tags and corrections."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from fonttag.catalog import Catalog
from fonttag.errors import UsageError
from fonttag.lookup import check_unambiguous, listed
from fonttag.paths import AnyPath
from fonttag.storage import fonts
from fonttag.storage.database import Database

LONGEST_TAG = 64
_JOINERS = str.maketrans("", "", "\u200c\u200d")  # Persian words and emoji hold these

T = TypeVar("T")
Tags = str | Iterable[str]
"""Several tags, or a string of them with commas between."""


def clean_tags(tags: Tags) -> list[str]:
    """Tags as they are stored: "Art Deco" is `art-deco`."""
    texts = [tags] if isinstance(tags, str) else tags
    parts = (part for text in texts for part in re.split("[,;]", text) if part.strip())
    return list(dict.fromkeys(map(_clean_tag, parts)))


def label_changes(add: Tags, remove: Tags, reset: Tags = ()) -> dict[str, bool | None]:
    changes: dict[str, bool | None] = {}
    for tags, given in ((add, True), (remove, False), (reset, None)):
        for tag in clean_tags(tags):
            if changes.setdefault(tag, given) is not given:
                raise UsageError(f'the tag "{tag}" cannot be both added and taken away')
    return changes


def store_labels(
    database: Database, catalog: Catalog, font: AnyPath, changes: Mapping[str, bool | None]
) -> None:
    rows, changes = catalog.find(font), respelt(catalog, changes)
    _check_known(catalog, changes)
    if not catalog.under(font).any():
        check_unambiguous(catalog, rows, str(font))
    with database.writing(back_up=True) as db:
        fonts.set_labels(db, catalog.font_ids[rows].tolist(), changes)
        removed = {tag for tag, given in changes.items() if not given}
        fonts.drop_unless_given(db, removed - catalog.tags.keys())


def respelt(catalog: Catalog, changes: Mapping[str, T]) -> dict[str, T]:
    """To a search "hand-written" is the model's "handwritten", so it is to a label too."""
    known = {tag.replace("-", ""): tag for tag in catalog.tags}
    return {known.get(tag.replace("-", ""), tag): given for tag, given in changes.items()}


def _check_known(catalog: Catalog, changes: Mapping[str, bool | None]) -> None:
    """Any tag can be added, but taking away one that nothing has is a slip."""
    known = {*catalog.tags, *(tag for labels in catalog.labels.values() for tag in labels)}
    for tag in (tag for tag, given in changes.items() if not given and tag not in known):
        close = get_close_matches(tag, known)
        hint = f": did you mean {listed(close)}?" if close else ""
        raise UsageError(f'there is no tag "{tag}"{hint}')


def _clean_tag(text: str) -> str:
    tag = re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFC", text).lower()).strip("-")
    if len(tag) > LONGEST_TAG:
        raise UsageError(f'a tag has at most {LONGEST_TAG} characters: "{tag[:20]}…" is too long')
    if not (tag.translate(_JOINERS).isprintable() and tag):
        raise UsageError(f'"{text}" cannot be a tag: use letters, digits and signs that print')
    return tag
