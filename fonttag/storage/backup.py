"""A copy, outside the database, of all that a scan could not make again."""

import json
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from fonttag.identity import Fingerprint
from fonttag.paths import replacing
from fonttag.storage import fonts, state


def write(db: Connection, path: Path) -> None:
    content = {
        "installed": bool(state.get(db, "installed")),
        "remembered": [place.path for place in state.places(db) if place.remembered],
        "fonts": [labelled.to_json() for labelled in fonts.all_labelled(db).values()],
    }
    encoded = json.dumps(content, indent=1).encode()
    with suppress(FileNotFoundError):
        if path.read_bytes() == encoded:
            return
    with replacing(path) as file:
        file.write(encoded)


def restore(db: Connection, path: Path) -> int:
    """Fill a new database, and count the fonts. Raises ValueError if the copy is damaged."""
    try:
        content = json.loads(path.read_bytes())
        installed, remembered = content["installed"], content["remembered"]
        saved = [
            fonts.Labelled(
                each["family"],
                each["style"],
                each["labels"],
                list(map(Fingerprint.decode, each["fingerprint"].split())),
            )
            for each in content["fonts"]
        ]
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(error) from error
    fonts.adopt_distinct(db, saved)
    state.add_places(db, remembered, "remembered")
    state.renew(db, "restored")
    if installed:
        state.renew(db, "installed")
    return len(saved)
