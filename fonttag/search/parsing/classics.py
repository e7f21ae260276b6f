"""The table of well-known fonts: their genres, and the families that stand in for them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from fonttag.search.parsing.font_names import name_keys
from fonttag.search.parsing.spelling import DATA, is_english, split


@dataclass(frozen=True)
class Classic:
    name: str
    genre: tuple[str, ...]
    """Tags and everyday words."""
    same_metrics: tuple[str, ...]
    look_alikes: tuple[str, ...]
    is_also_a_look: bool
    """As "Stencil" and "New York" are."""

    @property
    def is_a_need(self) -> bool:
        """It is no font but a need, such as "dyslexia", and its look-alikes are made for that."""
        return self.name.islower()


class _Line(NamedTuple):
    names: list[str]
    same_metrics: list[str]
    look_alikes: list[str]
    genre: tuple[str, ...]


def find_classic(key: str) -> Classic | None:
    """By its `name_key`. A clone, such as Carlito, has the stand-ins of its original."""
    if key not in classic_keys() or not (found := _index().get(key)):
        return None
    name, line = found
    if name not in (*line.names, *line.same_metrics):  # of a mere look-alike, the genre is known
        return Classic(name, line.genre, (), (), all(map(is_english, split(name))))
    same = _with_clones([name, *line.same_metrics, *line.names[: name not in line.names]])
    others = (each.rstrip("?") for each in [*line.look_alikes, *line.names])
    alike = [each for each in _with_clones(others) if each not in same]
    alike = [each for each in alike if each != name.rstrip("?")]
    return Classic(name.rstrip("?"), line.genre, tuple(same[1:]), tuple(alike), "?" in name)


@cache
def classic_keys() -> frozenset[str]:
    """Of every name in the table. Only a query that holds one pays for reading the lines."""
    return frozenset(name_keys(re.split("[,=~\n]", _text())))


def _with_clones(names: Iterable[str]) -> list[str]:
    """Each name, then the fonts that have its metrics, then those that have theirs."""
    lines, found = _by_name(), dict[str, None]()
    for name in names:
        waiting = [name]
        for each in waiting:
            if each not in found:
                found[each] = None
                waiting += lines[each].same_metrics if each in lines else ()
    return list(found)


@cache
def _by_name() -> dict[str, _Line]:
    return {name: line for line in _lines() for name in line.names}


@cache
def _index() -> dict[str, tuple[str, _Line]]:
    lines = [line for name, line in _by_name().items() if not name.islower()]
    alike = {name: line for line in reversed(lines) for name in line.look_alikes}
    clones = {name: line for line in lines for name in line.same_metrics}
    named = alike | clones | _by_name()
    return dict(zip(name_keys(list(named)), named.items(), strict=True))


def _lines() -> Iterator[_Line]:
    genre: tuple[str, ...] = ()
    for line in _text().splitlines():
        if line.startswith("["):
            genre = tuple(_listed(line.strip("[]")))
        elif line and not line.startswith("#"):
            head, _, alike = line.partition("~")
            names, _, same = head.partition("=")
            yield _Line(_listed(names), _listed(same), _listed(alike), genre)


def _listed(text: str) -> list[str]:
    return [name for name in map(str.strip, text.split(",")) if name]


@cache
def _text() -> str:
    return (DATA / "substitutes.txt").read_text("utf-8")
