"""Languages by the names and codes that people type."""

from functools import cache

from fonttag.errors import UsageError
from fonttag.faces.languages import Language, all_languages
from fonttag.search.parsing.spelling import nearest, split


@cache
def _languages() -> dict[str, Language]:
    """By code and by name. Where two share one, the first has it."""
    languages: dict[str, Language] = {}
    for language in all_languages():
        for key in language.keys.split(","):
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
