"""Arithmetic on marks: which are fonttag's, which are the user's, and what has to change."""

from collections import defaultdict
from collections.abc import Iterable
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
    return gather((font, tag) for tag in sorted(marks) for font in marks[tag])


def without(marks: Marks, others: Marks) -> Marks:
    return {
        tag: rest
        for tag, fonts in marks.items()
        if (rest := list(filterfalse(set(others.get(tag, ())).__contains__, fonts)))
    }


def joined(first: Marks, second: Marks) -> Marks:
    return {
        tag: fonts
        for tag in sorted({*first, *second})
        if (fonts := list(dict.fromkeys([*first.get(tag, ()), *second.get(tag, ())])))
    }


def plan(survey: Survey, recorded: Marks | None, *, disposable: bool) -> Change:
    """A mark that fonttag did not write is the user's for good, even if fonttag agrees with it."""
    users = without(survey.held, (recorded or {}) if survey.ours is None else survey.ours)
    ours = without(survey.wanted, users)
    result = joined(users, ours)
    return Change(
        added=without(ours, survey.held),
        removed=without(survey.held, result),
        result=result,
        ours=ours,
        disposable=disposable,
    )
