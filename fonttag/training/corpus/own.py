"""A corpus from any folder of fonts and a CSV file of families and tags."""

import logging
import re
from collections import Counter, defaultdict
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from fonttag.errors import FontError, UsageError
from fonttag.faces.regular import regularity_of
from fonttag.faces.tag import Tag, normal_form
from fonttag.fonts.opening import read_typefaces
from fonttag.labels.tables import read_rows
from fonttag.training.corpus.cleaning import merge_spellings
from fonttag.training.corpus.corpus import Corpus, Family, vocabulary

FEWEST_FAMILIES = 10
"""The paper drops a tag that fewer families have."""

_TAG_SEPARATORS = re.compile("[,;|\r\n]")


def read_own_corpus(folder: Path, labels: Path, fewest: int = FEWEST_FAMILIES) -> Corpus:
    """A family in the file has the tags of its rows and no others. Others are left out."""
    rows = _read_labels(labels)
    found = {_key(family.name): family for family in find_families(folder)}
    for line, name, _ in rows:
        if _key(name) not in found:
            nearest = [found[key].name for key in get_close_matches(_key(name), found, 1)]
            hint = f"; the nearest is “{nearest[0]}”" if nearest else ""
            raise UsageError(f"{labels}, line {line}: {folder} has no family “{name}”{hint}")

    # A user may give a genre without its class, so the tags are not tied to each other.
    known = {tag.name: replace(tag, within="") for tag in vocabulary()}
    clean = merge_spellings((tag for *_, tag in rows), known)
    tags_of = defaultdict(set)
    for _, name, tag in rows:
        tags_of[_key(name)].add(clean[tag])
    counts = Counter(tag for tags in tags_of.values() for tag in tags)
    names = sorted(tag for tag, count in counts.items() if count >= fewest)
    if not names:
        raise UsageError(f"no tag in {labels} has {fewest} families: see --min-families")
    if rare := sorted(counts.keys() - names):
        message = "left out, as fewer than %d families have them: %s"
        logging.getLogger("fonttag").warning(message, fewest, ", ".join(rare))
    families = tuple(
        replace(found[key], scores={tag: float(tag in tags) for tag in names})
        for key, tags in sorted(tags_of.items())
    )
    learned = tuple(known.get(name, Tag(name, "Learned from your labels")) for name in names)
    return Corpus(families, learned, tuple(names), (f"Tags: {labels.name}",))


def find_families(folder: Path) -> list[Family]:
    """The families of the fonts under a folder, without scores. Other files are passed over."""
    faces = defaultdict(list)
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        try:
            for face in read_typefaces(path):
                declared = face.declared()
                faces[declared.family].append((-regularity_of(declared), path, face.index))
        except FontError:
            continue
    families = []
    for name, members in faces.items():
        _, regular, index = min(members)
        files = tuple(sorted({path for _, path, number in members if number == 0}))
        families.append(Family(name or regular.stem, regular, {}, files, index=index))
    return families


def _read_labels(path: Path) -> list[tuple[int, str, str]]:
    """(line, family, tag). A cell may list several tags."""
    labels = []
    for line, row in read_rows(path, ["family", "tag"]):
        tags = [tag for tag in _TAG_SEPARATORS.split(row["tag"]) if normal_form(tag)]
        if not (row["family"] and tags):
            raise UsageError(
                f"{path}, line {line}: the {'tag' if row['family'] else 'family'} is missing"
            )
        labels += [(line, row["family"], tag) for tag in tags]
    return labels


def _key(family: str) -> str:
    return normal_form(family).replace("-", "")
