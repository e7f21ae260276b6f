"""Merge the stored copies of each face, and lay the faces out as the columns of a catalog."""

import json
import os
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from functools import cache
from itertools import accumulate
from sqlite3 import Connection, DatabaseError
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from fonttag.catalog.columns import Arrays, Texts
from fonttag.faces.about import About, revived
from fonttag.faces.coverage import count_covered, join_coverages
from fonttag.faces.names import face_key, family_key, kin_key, oddities, typed_name
from fonttag.faces.styles import Reach, look_of, reach, without_width
from fonttag.fonts.archives import archive_of
from fonttag.paths import is_under
from fonttag.storage.stored import StoredFace, stored_faces
from fonttag.storage.subsets import join_subsets, joint_coverage

K = TypeVar("K", bound=Hashable)

_DESKTOP_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_STATIC = "{}"
_UNMEASURED = np.full(4, np.nan, "<f4").tobytes()


def build_columns(db: Connection, model: str, tag_count: int, away: Set[str]) -> Arrays:
    """The faces that this model has tagged, but for those in the places that are `away`."""
    facts = _facts(db, model, away)  # its rows are freed before the large arrays are made
    return {**_predictions(db, model, facts["keys"].astype(str).tolist(), tag_count), **facts}


def _facts(db: Connection, model: str, away: Set[str]) -> Arrays:
    by_font: dict[int, list[StoredFace]] = {}
    for face in stored_faces(db, model):
        if not (away and is_under(face.path, away)):
            by_font.setdefault(face.font, []).append(face)
    groups = join_subsets(sorted(g, key=_preference) if g[1:] else g for g in by_font.values())
    family_keys = cache(family_key)
    groups.sort(key=lambda group: (family_keys(group[0].family), *_order_in_family(group[0])))
    faces, copies = [group[0] for group in groups], [copy for group in groups for copy in group]

    family_numbers, family_names = _families(faces, [family_keys(face.family) for face in faces])
    coverage_numbers, coverages = _numbered(
        [*map(joint_coverage, groups), *(copy.coverage for copy in copies)]
    )
    about_numbers, stored_abouts = _numbered(copy.about for copy in copies)
    abouts = {text: _about(text) for text in stored_abouts}
    reaches = [_reach(group, abouts) for group in groups]
    feature_numbers, feature_sets = _numbered(face.features for face in faces)
    return {
        "edition": np.array([os.urandom(8).hex()], "S16"),
        "keys": np.array([face.key for face in faces], "S16"),
        "font_ids": np.array([face.font for face in faces], np.int64),
        "weights": np.array([face.weight for face in faces], np.float32),
        "widths": np.array([face.width for face in faces], np.float32),
        "italics": np.array([face.italic for face in faces], bool),
        "variable": np.array([any(c.axes != _STATIC for c in group) for group in groups], bool),
        "scripts": np.array([face.script for face in faces], "U4"),
        "proportions": _proportions(faces),
        "family_numbers": family_numbers,
        **Texts.pack("family_names", family_names),
        "kin_numbers": _numbered(kin_key(without_width(name)) for name in family_names)[0],
        "hidden_families": np.array([name.startswith(".") for name in family_names], bool),
        "reaches": np.array(reaches, np.float32).reshape(-1, len(Reach._fields)).T.copy(),
        "joint_coverage_numbers": coverage_numbers[: len(faces)],
        "coverages": join_coverages(coverages),
        "feature_numbers": feature_numbers,
        **Texts.pack("feature_sets", feature_sets),
        # The rest has an entry for each copy of each face.
        "first_copies": np.array([0, *accumulate(map(len, groups))], np.int64),
        "indexes": np.array([copy.number for copy in copies], np.int32),
        "coverage_numbers": coverage_numbers[len(faces) :],
        "copy_fonts": np.array([copy.font for copy in copies], np.int64),
        **_about_columns(about_numbers, list(abouts.values())),
        **Texts.pack("paths", (copy.path for copy in copies)),
        **Texts.pack("axes", (copy.axes for copy in copies)),
        **Texts.pack("families", (copy.family for copy in copies)),
        **Texts.pack("styles", (copy.style for copy in copies)),
        **Texts.pack("postscript_names", (copy.postscript_name for copy in copies)),
        **Texts.pack("family_keys", (family_keys(copy.family) for copy in copies)),
        **Texts.pack("face_keys", (face_key(f"{copy.family} {copy.style}") for copy in copies)),
        **Texts.pack("postscript_keys", (typed_name(copy.postscript_name) for copy in copies)),
    }


def _about(stored: str) -> About:
    try:
        return About(**{name: revived(name, value) for name, value in json.loads(stored).items()})
    except (TypeError, ValueError, AttributeError) as error:
        raise DatabaseError("a face's facts are unreadable") from error


def _about_columns(numbers: NDArray[np.int32], abouts: Sequence[About]) -> Arrays:
    """Each field's distinct values, and which of them each copy has."""
    columns: dict[str, NDArray[Any]] = {}
    for name in vars(About()):
        its_numbers, values = _numbered(json.dumps(getattr(about, name)) for about in abouts)
        columns |= {f"{name}.numbers": its_numbers[numbers], **Texts.pack(name, values)}
    _, lists = _numbered(about.other_names for about in abouts)
    owners = [number for number, its in enumerate(lists) for _ in its]
    keys = Texts.pack("other_keys", (family_key(name) for its in lists for name in its))
    return {**columns, **keys, "other_keys.owners": np.array(owners, np.int32)}


def _proportions(faces: Sequence[StoredFace]) -> NDArray[np.float32]:
    """A face of an older library has none until its file is read again."""
    size = len(_UNMEASURED)
    each = (face.proportions if len(face.proportions) == size else _UNMEASURED for face in faces)
    return np.frombuffer(b"".join(each), "<f4").reshape(-1, size // 4)


def _reach(group: Sequence[StoredFace], abouts: Mapping[str, About]) -> Reach:
    """That of a variable copy, if the face has one."""
    face = max(group, key=lambda copy: copy.axes != _STATIC) if group[1:] else group[0]
    return reach(face, abouts[face.about].ranges)


def _preference(face: StoredFace) -> tuple[object, ...]:
    """Of the copies of a face, the first is the one that most programs can use, and the fullest."""
    number = re.search(r"\d+\.\d+", face.version)
    # A font menu lists "Cabin Condensed", but not the same width on an axis of "Cabin".
    is_unlisted = face.axes != _STATIC and face.width != 100 and not face.postscript_name
    return (
        archive_of(face.path) is not None,
        not face.path.lower().endswith(_DESKTOP_SUFFIXES),
        is_unlisted,
        -count_covered(face.coverage),
        -float(number[0]) if number else 0,
        face.axes != _STATIC,
        face.path,
    )


def _order_in_family(face: StoredFace) -> tuple[Any, ...]:
    weight, width, italic = look_of(face)
    return abs(width - 100), width, weight, italic, len(oddities(face.style)), face.style, face.path


def _families(
    faces: Sequence[StoredFace], keys: Sequence[str]
) -> tuple[NDArray[np.int32], list[str]]:
    """A family has each style once. Another file with other shapes is of a namesake."""
    styles_in: dict[tuple[str, str], list[Hashable]] = {}
    for face, key in zip(faces, keys, strict=True):
        style = key, face.style, face.weight, face.width, face.italic
        styles_in.setdefault((key, face.path), []).append(style)
    # All the faces of one file go to one family: the first that lacks their styles.
    first_free: dict[Hashable, int] = {}
    rival = {}
    for file, styles in styles_in.items():
        rival[file] = max(first_free.get(style, 0) for style in styles)
        first_free |= dict.fromkeys(styles, rival[file] + 1)
    files = zip(keys, (face.path for face in faces), strict=True)
    numbers, _ = _numbered((key, rival[key, path]) for key, path in files)
    _, firsts = np.unique(numbers, return_index=True)
    return numbers, [faces[first].family for first in firsts]


def _numbered(values: Iterable[K]) -> tuple[NDArray[np.int32], list[K]]:
    numbers: dict[K, int] = {}
    return np.array([numbers.setdefault(v, len(numbers)) for v in values], np.int32), list(numbers)


def _predictions(db: Connection, model: str, keys: Sequence[str], tag_count: int) -> Arrays:
    query = "SELECT scores, embedding FROM predictions WHERE model = ? AND key = ?"
    scores = np.zeros((tag_count, len(keys)), np.float32)
    embeddings = np.zeros((len(keys), 0), np.float32)
    for row, key in enumerate(keys):
        try:
            stored = db.execute(query, [model, key]).fetchone()
            its_scores, embedding = (np.frombuffer(each, "<f4") for each in stored)
            if row == 0:
                embeddings = np.zeros((len(keys), len(embedding)), np.float32)
            scores[:, row], embeddings[row] = its_scores, embedding
        except (TypeError, ValueError) as error:
            raise DatabaseError("a stored prediction has the wrong size") from error
    return {"scores": scores, "embeddings": embeddings}
