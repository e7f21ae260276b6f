"""Shell completion. A library that cannot be read completes nothing."""

from collections.abc import Callable, Iterable

from fonttag import FonttagError, Library
from fonttag_cli.console import safe


def complete_tags(incomplete: str) -> list[str]:
    return _starting(incomplete, _tags)


def complete_words(incomplete: str) -> list[str]:
    """Completes the last word: with tags if any begins so, else with everyday words."""
    from fonttag import Words

    last = incomplete.rpartition(" ")[2].lstrip("-")
    found = complete_tags(last) or _starting(last, lambda it: Words(it.extra_words()).names())
    return [incomplete.removesuffix(last) + word.replace(" ", "-") for word in found]


def complete_families(incomplete: str) -> list[str]:
    return _starting(incomplete, lambda library: library.catalog(update=False).family_names)


def _tags(library: Library) -> list[str]:
    catalog = library.catalog(update=False)
    return [*catalog.tags, *catalog.user_tags]


def _starting(start: str, choices: Callable[[Library], Iterable[str]]) -> list[str]:
    try:
        names = choices(Library())
    except (FonttagError, OSError):
        return []
    # Typer drops a completion that differs in letter case from what was typed.
    return sorted(
        start + name[len(start) :]
        for name in names
        if name.lower().startswith(start.lower()) and safe(name) == name
    )
