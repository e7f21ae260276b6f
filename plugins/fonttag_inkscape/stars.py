"""Take the stars that the dialog has left into the library."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from fonttag import Library
from fonttag_inkscape.extension import STAR_FILES
from fonttag_inkscape.extension.shortlist import NAME, kept_rows, starred_rows
from fonttag_inkscape.extension.snapshot import Origin, SnapshotError


def take_in(library: Library, folder: Path) -> None:
    """The lock keeps out other programs, and the call that changing a collection makes in turn."""
    if not any(folder.glob(STAR_FILES)):
        return
    with suppress(Timeout, SnapshotError), FileLock(library.home / "stars.lock", timeout=0):
        origin = Origin.read(folder)
        if (origin.home, origin.model) != (str(library.home), library.model and str(library.model)):
            return
        files, catalog = list(folder.glob(STAR_FILES)), library.catalog()
        before, after = kept_rows(catalog), starred_rows(catalog, files)
        if added := [row for row in after if row not in before]:
            library.collections.add(NAME, *catalog.faces(added))
        if removed := [row for row in before if row not in after]:
            library.collections.remove(NAME, *catalog.faces(removed))
        for file in files:
            file.unlink(missing_ok=True)
