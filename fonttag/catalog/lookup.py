"""Find the faces that a FONT argument means."""

import os
from collections.abc import Sequence

from fonttag.catalog.catalog import Catalog
from fonttag.errors import UsageError
from fonttag.faces.names import face_key, family_key, typed_name
from fonttag.faces.regular import regular_of
from fonttag.paths import AnyPath, full_path

_MOST_CHOICES = 8
_MOST_STYLE_WORDS = 4


def find_rows(catalog: Catalog, font: AnyPath) -> list[int]:
    """The rows of a path, a family, a family and style, or a PostScript name.

    Raises UsageError, with the nearest choices, if there are none.
    """
    text = os.fspath(font)
    if not text.strip():
        raise UsageError("name a font: a path, or a family with an optional style")
    is_path = not isinstance(font, str) or os.path.isfile(full_path(text))  # noqa: PTH113
    if not is_path and (rows := named_rows(catalog, text)):
        return rows
    if rows := catalog.under(text).nonzero()[0].tolist():
        return rows
    if os.path.exists(full_path(text)):  # noqa: PTH110 - a long name makes pathlib raise
        raise UsageError(f"the library has no fonts from {text}: scan it first")
    if is_path or os.sep in text or "/" in text:  # Windows takes either
        raise UsageError(f"{text} does not exist")
    raise UsageError(_choices(catalog, text))


def regular_row(catalog: Catalog, rows: list[int]) -> int:
    """The row that stands for these."""
    faces = catalog.faces(rows)
    return rows[faces.index(regular_of(faces))]


def check_unambiguous(catalog: Catalog, rows: list[int], name: str) -> None:
    """A name that different fonts share does not say which is meant."""
    if len(set(catalog.family_numbers[rows])) > 1:
        faces = catalog.faces(rows)
        if len({face_key(face.name) for face in faces}) < len(faces):
            paths = list(dict.fromkeys(str(face.path) for face in faces))
            raise UsageError(f'different fonts are called "{name}": choose among {listed(paths)}')


def listed(choices: Sequence[str]) -> str:
    more = len(choices) - _MOST_CHOICES
    return ", ".join(choices[:_MOST_CHOICES]) + (f" and {more} more" if more > 0 else "")


def named_rows(catalog: Catalog, text: str) -> list[int]:
    """The rows that a name means. There are none if no font has it."""
    return (
        catalog.named("family_keys", family_key(text))
        or catalog.named("face_keys", face_key(text))
        or catalog.named("postscript_keys", typed_name(text))
        or _otherwise_named(catalog, text)
    )


def _otherwise_named(catalog: Catalog, text: str) -> list[int]:
    """By one of a family's other names, which a style may follow."""
    words = text.split()
    for end in range(len(words), max(len(words) - _MOST_STYLE_WORDS - 1, 0), -1):
        rows = catalog.named("other_keys", family_key(" ".join(words[:end])))
        if rows and (style := " ".join(words[end:])):
            faces = zip(rows, catalog.faces(rows), strict=True)
            rows = [
                r for r, face in faces if face_key(face.name) == face_key(f"{face.family} {style}")
            ]
        if rows:
            return rows
    return []


def _choices(catalog: Catalog, text: str) -> str:
    from difflib import get_close_matches

    key = typed_name(text)
    families = {typed_name(name): name for name in catalog.family_names}
    holding = [name for each, name in families.items() if key in each]
    if len(holding) > 1:
        return f'"{text}" could be {listed(holding)}'
    close = holding or [families[each] for each in get_close_matches(key, families, 3, 0.8)]
    if close:
        return f'no font is called "{text}": did you mean {listed(close)}?'
    if family := max((each for each in families if key.startswith(each)), key=len, default=""):
        rows = catalog.named("family_keys", family_key(families[family]))
        styles = [face.style for face in catalog.faces(rows)]
        return f'no font is called "{text}": {families[family]} has {listed(styles)}'
    return f'no font in the library is called "{text}"'
