"""Write the library out, a few faces at a time, so that its size does not matter."""

import csv
import json
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TextIO

from fonttag.catalog.catalog import Catalog
from fonttag.errors import UsageError
from fonttag.labels.transfer.cells import seat_to_line, to_cell
from fonttag.labels.transfer.exchange import ExportFormat
from fonttag.storage import fonts
from fonttag.storage.database import Database

log = logging.getLogger("fonttag")

Record = dict[str, Any]

_AT_ONCE = 1000


def export(
    database: Database, catalog: Catalog, file: TextIO, format: ExportFormat, labels_only: bool
) -> None:
    if format not in ("json", "csv"):
        raise UsageError(f'there is no format "{format}": choose json or csv')
    with database.reading() as db:
        labelled = fonts.all_labelled(db)
    records: Iterable[Record]
    if labels_only:
        records = (each.to_json() for each in labelled.values())
    else:
        records = _face_records(catalog, labelled)
        if absent := len(labelled.keys() - catalog.rows_of_fonts(labelled)):
            log.warning(
                "labelled fonts left out as not here: %d; --labels exports them too", absent
            )
    if format == "json":
        _write_json(records, file)
    else:
        collected = any(each.seats for each in labelled.values())
        _write_csv(records, file, () if labels_only else list(catalog.tags), collected)


def _face_records(catalog: Catalog, labelled: Mapping[int, fonts.Labelled]) -> Iterator[Record]:
    for start in range(0, len(catalog), _AT_ONCE):
        rows = range(start, min(start + _AT_ONCE, len(catalog)))
        for font, face in zip(catalog.font_ids[rows].tolist(), catalog.faces(rows), strict=True):
            known_by = labelled[font].to_json() if font in labelled else {}
            more = {key: known_by[key] for key in ("fingerprint", "collections") if key in known_by}
            yield face.to_json() | {"fingerprint": ""} | more


def _write_json(records: Iterable[Record], file: TextIO) -> None:
    file.write("[")
    for number, record in enumerate(records):
        file.write(f"{',' if number else ''}\n{json.dumps(record)}")
    file.write("\n]\n")


def _write_csv(
    records: Iterable[Record], file: TextIO, tags: Sequence[str], collected: bool
) -> None:
    facts = ["path", "index", "axes", "own_tags"] if tags else []
    own = ["added", "removed", *(["collections"] if collected else [])]
    columns = ["family", "style", *own, *facts, "fingerprint"]
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(to_cell, [*columns, *tags]))
    for record in records:
        labels, seats = record["labels"], record.get("collections", {})
        cells = record | {
            "collections": "\n".join(seat_to_line(name, **seats[name]) for name in seats),
            "added": ", ".join(tag for tag in labels if labels[tag]),
            "removed": ", ".join(tag for tag in labels if not labels[tag]),
            "axes": " ".join(f"{axis}={at:g}" for axis, at in record.get("axes", {}).items()),
            "own_tags": ", ".join(record.get("own_tags", ())),
        }
        scores = [f"{record['tags'][tag]:.6f}" for tag in tags]
        writer.writerow([*(to_cell(str(cells[column])) for column in columns), *scores])
