"""Debian's fonts with our own labels: classics, display faces, and fonts that are not text."""

import logging
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fonttag.errors import UsageError
from fonttag.fonts.opening import open_typefaces
from fonttag.training.corpus.corpus import DATA, Corpus, Family, read_table

CREDIT = "More fonts: those of Debian's packages, by their designers"
_CHECKED_ONE_IN = 3


@dataclass(frozen=True)
class Labelled:
    name: str
    """Of the file."""
    group: str
    relatives: tuple[str, ...]
    """The corpus's families of the same design."""
    scores: dict[str, float]
    hints: tuple[str, ...]

    @property
    def checked(self) -> bool:
        """No model learns from it."""
        return zlib.crc32(self.group.encode()) % _CHECKED_ONE_IN == 0


def debian_labels() -> list[Labelled]:
    """A tag is known, given or not, when it belongs to a pass that judged the font."""
    passes = {row["tag"]: set(row["judged"].split()) for row in read_table(DATA / "vocabulary.csv")}
    fonts = []
    for row in read_table(DATA / "model-labelled-debian.csv"):
        judged, given, unsure = (row[column].split() for column in ("judged", "tags", "unsure"))
        known = [tag for tag in passes if passes[tag].intersection(judged) and tag not in unsure]
        scores = {tag: float(tag in given) for tag in known}
        hints = tuple(tag for tag in given if tag not in scores)
        relatives = tuple(filter(None, row["relatives"].split(";")))
        fonts.append(Labelled(row["file"], row["group"], relatives, scores, hints))
    return fonts


def debian_families(folders: Sequence[Path], corpus: Corpus) -> tuple[list[Family], list[Family]]:
    """Those to learn from, and those of the check, which leaves out the designs of the corpus.

    A font with relatives in the corpus goes where they go: into their fold, or to the test split.
    """
    if missing := [folder for folder in folders if not folder.is_dir()]:
        raise UsageError(f"{missing[0]} is not a folder")
    paths = {path.name: path for folder in folders for path in sorted(folder.rglob("*"))}
    labels = debian_labels()
    fonts = [font for font in labels if font.name in paths]
    if folders and len(fonts) < len(labels):
        message = "%d of the %d labelled fonts are not in the extra folders"
        logging.getLogger("fonttag").warning(message, len(labels) - len(fonts), len(labels))
    named = {family.name: family for family in corpus.families}
    sizes = Counter(font.group for font in fonts)
    learning, check = [], []
    for font in fonts:
        path = paths[font.name]
        name = open_typefaces(path.read_bytes())[0].declared().family
        trust = sizes[font.group] ** -0.5  # a group is often one drawing many times
        family = Family(name, path, font.scores, group=font.group, hints=font.hints, trust=trust)
        relatives = [named[relative] for relative in font.relatives if relative in named]
        if font.checked:
            check += [] if relatives else [family]
        elif relatives:
            test = any(relative.test for relative in relatives)
            group, *kin = (relative.group for relative in relatives)
            learning.append(replace(family, group=group, kin=tuple(kin), test=test))
        else:
            learning.append(family)
    return learning, check
