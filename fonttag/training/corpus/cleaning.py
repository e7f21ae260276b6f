"""Clean free-form tags as the retrieval paper does: one spelling and one form for each."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from fonttag.faces.tag import normal_form

_SLIP_LIKENESS = 0.82
_SHORTEST_SLIP = 5
_COMMONER_BY = 3


def merge_spellings(written: Iterable[str], known: Collection[str]) -> dict[str, str]:
    """The clean tag for each written one. `written` repeats a tag once for each use.

    Tags are lower-cased and hyphenated. A plural, another hyphenation or a rare misspelling joins
    the tag that it stands for, if that is `known` or much commoner.
    """
    written = list(written)
    counts = Counter(map(normal_form, written))
    clean: dict[str, str] = {}
    kept = list(known)
    for tag, count in counts.most_common():
        same = [other for other in kept if _stem(other) == _stem(tag)]
        commoner = [other for other in kept if counts[other] >= _COMMONER_BY * count]
        if tag in known:
            same = [tag]
        elif not same and len(tag) >= _SHORTEST_SLIP and not re.search(r"\d", tag):
            same = get_close_matches(tag, commoner, 1, _SLIP_LIKENESS)
        clean[tag] = same[0] if same else tag
        kept += [] if same else [tag]
    return {tag: clean[normal_form(tag)] for tag in written}


def _stem(tag: str) -> str:
    return re.sub(r"(?:(?<=[sxh])e)?(?<![s\d])s$", "", re.sub("ies$", "y", tag.replace("-", "")))
