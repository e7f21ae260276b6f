"""The letters that each language needs."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

LANGUAGES = Path(__file__).with_name("languages.txt")


class Language(NamedTuple):
    keys: str
    """Its codes and names as they are typed, with commas between."""
    name: str
    sample: str
    letters: str


@cache
def all_languages() -> list[Language]:
    """The most spoken come first."""
    lines = LANGUAGES.read_text("utf-8").splitlines()
    return [Language(*line.split("\t")) for line in lines if not line.startswith("#")]
