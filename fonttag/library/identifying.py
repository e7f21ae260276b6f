"""Name the font in a picture, among those of a Library."""

from pathlib import Path

from fonttag.catalog.catalog import Catalog
from fonttag.errors import LibraryError, UsageError
from fonttag.identify.identifying import Identification, match_lettering
from fonttag.identify.index import picture_index
from fonttag.identify.lettering import find_lettering
from fonttag.identify.opening import Crop, PictureError, open_picture
from fonttag.identify.recogniser import load_recogniser
from fonttag.library.shelf import Shelf
from fonttag.scanning.report import Progress


def identify(
    shelf: Shelf,
    image: Path,
    model: Path,
    limit: int,
    text: str | None,
    crop: Crop | None,
    progress: Progress | None,
) -> Identification:
    """Raises PictureError for a picture that cannot be read or has no text."""
    if limit < 1:
        raise UsageError(f"a limit is 1 or more, not {limit}")
    picture = open_picture(image, crop)
    recogniser = load_recogniser(model)
    lettering = find_lettering(picture, recogniser)
    if not lettering:
        raise PictureError(f"found no text in {image}: crop it to the lettering")
    shelf.filled()

    def match(catalog: Catalog) -> Identification:
        if not len(catalog):
            raise LibraryError("all the library's fonts have been moved or deleted: scan again")
        index = picture_index(shelf.cache, catalog, recogniser, progress)
        return match_lettering(image, lettering, catalog, index, recogniser, limit, text)

    return shelf.confirmed(match, lambda found: found.matches)
