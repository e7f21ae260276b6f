"""Tag files, and store them as they come, so that an interrupted scan keeps its work."""

import time
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path

from fonttag.scanning.discovery import Stamp, stamp_of
from fonttag.scanning.pipeline import tag_files
from fonttag.scanning.report import Progress
from fonttag.scanning.tagging import TagSource
from fonttag.storage import files
from fonttag.storage.database import Database
from fonttag.storage.files import ScannedFile

_COMMIT_SECONDS = 1


def tag_and_store(
    database: Database, source: TagSource, stamps: Mapping[str, Stamp], progress: Progress
) -> Iterator[ScannedFile]:
    with database.reading() as db:
        tagged = files.tagged_keys(db, source.key)
    unsaved: list[tuple[ScannedFile, Stamp]] = []
    saved_at = time.monotonic()
    progress(0, len(stamps))
    try:
        with closing(tag_files(list(map(Path, stamps)), source, tagged)) as results:
            for done, scanned in enumerate(results, 1):
                yield scanned
                stamp = stamps[path := str(scanned.path)]
                # A drive that is pulled out mid-scan must not leave its fonts marked as bad.
                retry = scanned.reason and (scanned.passing or stamp_of(path) != stamp)
                unsaved.append((scanned, "" if retry else stamp))
                if done == len(stamps) or time.monotonic() > saved_at + _COMMIT_SECONDS:
                    with database.writing() as db:
                        files.store(db, unsaved, source.key)
                    unsaved, saved_at = [], time.monotonic()
                if done < len(stamps):
                    progress(done, len(stamps))
    finally:
        progress(len(stamps), len(stamps))
