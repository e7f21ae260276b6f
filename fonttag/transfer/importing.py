"""Give the labels of a file to the fonts that they belong to."""

from dataclasses import replace
from pathlib import Path

from fonttag.catalog import Catalog
from fonttag.errors import UsageError
from fonttag.labelling import respelt
from fonttag.lookup import check_unambiguous
from fonttag.names import face_key, family_key
from fonttag.storage import fonts
from fonttag.storage.database import Database
from fonttag.transfer import ImportReport
from fonttag.transfer.entries import Entry, blaming, read_entries


def import_labels(database: Database, catalog: Catalog, path: Path) -> ImportReport:
    entries = [replace(each, labels=respelt(catalog, each.labels)) for each in read_entries(path)]
    given: dict[tuple[int, str], tuple[bool, str]] = {}
    with database.writing(back_up=True) as db:
        for entry in entries:
            with blaming(entry.where):
                if entry.fingerprints:
                    labelled = fonts.Labelled(
                        entry.family, entry.style, entry.labels, entry.fingerprints
                    )
                    owners = fonts.adopt(db, labelled)
                else:
                    owners = set(catalog.font_ids[_rows(catalog, entry)].tolist())
                    fonts.set_labels(db, owners, entry.labels)
                for font in owners:
                    for tag, value in entry.labels.items():
                        first, where = given.setdefault((font, tag), (value, entry.where))
                        if first != value:
                            raise UsageError(f'it contradicts {where} about "{tag}"')
    owners = {font for font, _ in given}
    return ImportReport(len(given), len(owners), len(owners - set(catalog.font_ids.tolist())))


def _rows(catalog: Catalog, entry: Entry) -> list[int]:
    """For a row that was labelled in a spreadsheet: by its names, narrowed by its path and axes."""
    name = f"{entry.family} {entry.style}".strip()
    in_path = catalog.under(entry.path).nonzero()[0].tolist() if entry.path else []
    if entry.style:
        named = catalog.named("face_keys", face_key(name))
    else:
        named = catalog.named("family_keys", family_key(name))
    rows = sorted({*named} & {*in_path}) or named or in_path
    if not rows:
        rows = catalog.find(name or entry.path)  # this explains what is wrong
    if entry.axes:
        faces = zip(rows, catalog.faces(rows), strict=True)
        rows = [row for row, f in faces if any(c.axes == entry.axes for c in f.copies)] or rows
    check_unambiguous(catalog, rows, name)
    return rows
