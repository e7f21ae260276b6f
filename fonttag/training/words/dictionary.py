"""The words that the table holds."""

from pathlib import Path

from fonttag.errors import UsageError
from fonttag.search.parsing.free_text import LONGEST_WORD
from fonttag.search.parsing.spelling import DATA, fold, roots

_INFLECTIONS = ("s", "ed", "ing", "ly", "est")


def read_dictionary(path: Path | None) -> list[str]:
    """fonttag's own English words and those of a file, without mere forms of others.

    The file's names, which it writes with a capital, are left out.
    """
    _heading, own = (DATA / "english.txt").read_text("utf-8").split("\n", 1)
    try:
        more = path.read_text("utf-8").split() if path else []
    except (OSError, UnicodeError) as error:
        raise UsageError(f"cannot read the dictionary {path}: {error}") from error
    folded = {fold(word) for word in [*own.split(), *more] if word.isalpha() and word.islower()}
    words = {word for word in folded if word.isascii() and 2 < len(word) <= LONGEST_WORD}
    return sorted(w for w in words if not w.endswith(_INFLECTIONS) or words.isdisjoint(roots(w)))
