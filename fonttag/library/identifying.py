"""Name the fonts in a picture or a document, among those of a Library."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fonttag.catalog.catalog import Catalog
from fonttag.errors import LibraryError, UsageError
from fonttag.identify.cutting import Box
from fonttag.identify.grouping import group_lines
from fonttag.identify.index import picture_index
from fonttag.identify.matching import Matcher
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
            return Identification(name, tuple(regions(Matcher(catalog, index, recogniser, limit))))

        shelf.filled()
        return shelf.confirmed(match, lambda found: (m for r in found.regions for m in r.matches))

    with opened(image) as file:
        picture = open_picture(file, name, crop)
    recogniser = load_recogniser(model)
    if not (groups := group_lines(find_lines(picture.pixels, recogniser), recogniser)):
        raise PictureError(f"found no text in {name}: crop it to the lettering")
    return answer(lambda matcher: matcher.regions(picture, groups, text))
