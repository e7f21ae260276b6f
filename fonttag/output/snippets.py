"""The lines that set text in a face, with its bold and italic, in a style sheet or a document."""

from typing import Literal

from fonttag.catalog.catalog import Catalog
from fonttag.errors import FontError
from fonttag.faces.face import Face
from fonttag.faces.family import Family
from fonttag.fonts.archives import archive_of
from fonttag.output.typesetting import css, latex, typst
from fonttag.output.typesetting.job import Job
from fonttag.search.parsing.languages import find_language
from fonttag.search.results import DEFAULT_PREVIEW, Results

Language = Literal["css", "latex", "typst"]

_WRITERS = {"css": css.write, "latex": latex.write, "typst": typst.write}


def snippet(
    face: Face, language: Language, catalog: Catalog | None = None, results: Results | None = None
) -> str:
    """The catalog gives the face's family, and the results the features and letters asked for.

    Raises FontError for a face that is only in zips or has gone, as no program could load it.
    """
    if (archive := archive_of(face.path)) and all(archive_of(copy.path) for copy in face.copies):
        raise FontError(f"{face.name} is inside {archive}: unpack it, and scan the unpacked fonts")
    if not any(copy.path.is_file() for copy in face.copies or [face]):
        raise FontError(f"{face.path} has gone: scan again")
    family = _family(face, catalog) if catalog else Family((face,))
    asked = (_features(face, results), _letters(results)) if results is not None else ((), "")
    return "\n".join(_WRITERS[language](Job(face, family, *asked)))


def _family(face: Face, catalog: Catalog) -> Family:
    rows = catalog.under(face.path).nonzero()[0].tolist()
    for row, each in zip(rows, catalog.faces(rows), strict=True):
        if any((copy.path, copy.index) == (face.path, face.index) for copy in each.copies):
            return catalog.family(row, prefer=[face.path.parent])
    return Family((face,))


def _features(face: Face, results: Results) -> tuple[str, ...]:
    """A word such as "alternates" stands for several tags: the first that the face has will do."""
    choices = (value.split("|") for value in _asked(results, "feature"))
    found = (next((tag for tag in tags if tag in face.features), "") for tags in choices)
    return tuple(dict.fromkeys(filter(None, found)))


def _letters(results: Results) -> str:
    languages = [find_language(name) for name in _asked(results, "lang")]
    own = results.preview not in (DEFAULT_PREVIEW, *(each.sample for each in languages))
    return " ".join([results.preview] * own + [each.letters for each in languages])


def _asked(results: Results, kind: str) -> list[str]:
    return [fact.value for fact in results.reading.facts if fact.kind == kind and not fact.negated]
