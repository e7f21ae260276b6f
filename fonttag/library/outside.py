"""Look at a font file that the library does not have."""

from pathlib import Path
from tempfile import TemporaryDirectory

from fonttag.catalog.catalog import Catalog
from fonttag.scanning.scanner import Scanner
from fonttag.scanning.tagging import TagSource
from fonttag.storage import fonts
from fonttag.storage.database import Database, recovering
from fonttag.storage.snapshot import Snapshot


@recovering
def look_at(path: Path, library: Database, source: TagSource) -> Catalog:
    """Its faces, with their labels, by way of a library that is thrown away."""
    with library.reading() as db:
        labelled = fonts.all_labelled(db).values()
    with TemporaryDirectory() as folder:
        database = Database(Path(folder))
        with database.writing() as db:
            fonts.adopt_distinct(db, labelled)
        Scanner(database, source, None).scan([str(path)]).raise_if_skipped()
        with database.reading() as db:
            return Snapshot(db, source, Path(folder), set()).build(keep=False)
