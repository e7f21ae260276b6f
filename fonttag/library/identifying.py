"""Name the fonts in a picture or a document, among those of a Library."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fonttag.catalog.catalog import Catalog
from fonttag.errors import LibraryError, UsageError
from fonttag.identify.cutting import Box
from fonttag.identify.documents import open_document
from fonttag.identify.grouping import group_lines
from fonttag.identify.index import picture_index
from fonttag.identify.matching import Matcher
from fonttag.identify.naming import document_regions
from fonttag.identify.opening import PictureError, Source, name_of, open_picture, opened
from fonttag.identify.pages import find_lines
from fonttag.identify.recogniser import load_recogniser
from fonttag.identify.regions import Identification, Region
from fonttag.library.shelf import Shelf
from fonttag.scanning.report import Progress


def identify(
    shelf: Shelf,
    image: Source,
    model: Path,
    limit: int,
    text: str | None,
    crop: Box | None,
    progress: Progress | None,
) -> Identification:
    """Raises PictureError for a picture that cannot be read or has no text."""
    if limit < 1:
        raise UsageError(f"a limit is 1 or more, not {limit}")
    name, text = name_of(image), " ".join((text or "").split())

    def answer(regions: Callable[[Matcher], list[Region]]) -> Identification:
        def match(catalog: Catalog) -> Identification:
            if not len(catalog):
                raise LibraryError("all the library's fonts have been moved or deleted: scan again")
            index = partial(picture_index, shelf.cache, catalog, recogniser, progress)
            if not (found := regions(Matcher(catalog, index, recogniser, limit))):
                raise PictureError(f"found no text in {name}")
            return Identification(name, tuple(found))

        shelf.filled()
        return shelf.confirmed(match, lambda found: (m for r in found.regions for m in r.matches))

    recogniser = load_recogniser(model)
    with opened(image) as file, open_document(file, name, text) as document:
        if document and crop:
            raise PictureError(f"{name} has no pixels to crop: choose its lettering by the text")
        if document:
            return answer(lambda matcher: document_regions(document, matcher, text))
        picture = open_picture(file, name, crop)
    if not (groups := group_lines(find_lines(picture.pixels, recogniser), recogniser)):
        raise PictureError(f"found no text in {name}: crop it to the lettering")
    return answer(lambda matcher: matcher.regions(picture, groups, text))
