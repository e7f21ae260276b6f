"""Arithmetic on marks: which are fonttag's, which are the user's, and what has to change."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import filterfalse

from fonttag.hosts import Change, Marks, Survey


def gather(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Marks from pairs of tag and font."""
    marks = defaultdict(list)
    for tag, font in pairs:
        marks[tag].append(font)
    return dict(marks)


def by_font(marks: Marks) -> dict[str, list[str]]:
    """Each font's tags, in alphabetical order."""
    tags = defaultdict(list)
    for tag in sorted(marks):
        for font in marks[tag]:
            tags[font].append(tag)
    return tags


def without(marks: Marks, others: Marks) -> Marks:
    return {tag: rest for tag in marks if (rest := _minus(marks[tag], others.get(tag, ())))}


def joined(first: Marks, second: Marks) -> Marks:
    return {
        tag: fonts
        for tag in sorted({*first, *second})
        if (fonts := [*first.get(tag, ()), *_minus(second.get(tag, ()), first.get(tag, ()))])
    }


def size(marks: Marks) -> int:
    return sum(map(len, marks.values()))


def plan(survey: Survey, written: Marks, *, disposable: bool) -> Change:
    """A mark that fonttag did not write is the user's for good, even if fonttag agrees with it."""
    users = without(survey.held, written)
    ours = without(survey.wanted, users)
    stale = without(written, ours)
    return Change(
        added=without(ours, survey.held),
        removed=without(stale, without(stale, survey.held)),
        result=joined(users, ours),
        ours=ours,
        disposable=disposable,
    )


def _minus(fonts: Sequence[str], others: Sequence[str]) -> Sequence[str]:
    if not others:
        return fonts
    return () if fonts == others else list(filterfalse(set(others).__contains__, fonts))
