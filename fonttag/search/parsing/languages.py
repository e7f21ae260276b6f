"""The letters that each language needs."""

from dataclasses import dataclass
from functools import cache

from fonttag.errors import UsageError
from fonttag.search.parsing.spelling import DATA, nearest, split


@dataclass(frozen=True)
class Language:
    name: str
    letters: str
    sample: str


@cache
def _languages() -> dict[str, Language]:
    """By code and by name. Where two share one, the file's first has it."""
    languages: dict[str, Language] = {}
    for line in (DATA / "languages.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            keys, name, sample, letters = line.split("\t")
            language = Language(name, letters, sample)
            for key in keys.split(","):
                languages.setdefault(key, language)
    return languages


def language_named(tokens: list[str]) -> Language | None:
    """The language of this name. A code is too short to be told from an ordinary word."""
    name = " ".join(tokens)
    return _languages().get(name) if len(name) > len("haw") else None


def find_language(asked: str) -> Language:
    """By name, code or locale: "Hungarian", "hu", "sr-Latn", "pt_BR.UTF-8"."""
    languages, tokens = _languages(), split(asked)
    for length in range(len(tokens), 0, -1):
        if language := languages.get(" ".join(tokens[:length])):
            return language
    choices = dict.fromkeys(languages[key].name for key in nearest(" ".join(tokens), languages))
    raise UsageError(
        f"unknown language {asked!r}: give a code such as hu or an English name;"
        f" nearest: {', '.join(choices)}"
    )
