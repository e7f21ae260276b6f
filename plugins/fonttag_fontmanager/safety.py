"""What is done before a host's file is touched."""

import json
import shutil
from contextlib import suppress
from datetime import datetime
from fnmatch import fnmatch
from pathlib import Path

import psutil

from fonttag import FonttagError
from fonttag.hosts import BaseHost, Marks
from fonttag.paths import replacing
from fonttag_fontmanager import FOLDER
from fonttag_fontmanager.records import Record


class HostRunningError(FonttagError):
    def __init__(self, process: int) -> None:
        super().__init__(
            f"it is running (process {process}) and would undo the change: "
            "quit it, then run `fonttag sync`"
        )


def running_process(host: BaseHost) -> int | None:
    """One of this user's processes that would overwrite the host's file."""
    for process in psutil.process_iter() if host.processes else ():
        with suppress(psutil.Error):
            name = process.name().lower()
            if (
                any(fnmatch(name, pattern) for pattern in host.processes)
                and process.status() != psutil.STATUS_ZOMBIE
                and process.username() == psutil.Process().username()
            ):
                return process.pid
    return None


def back_up(record: Record, held: Marks) -> Path | None:
    """Copies the place if it is a file, and otherwise lists what it holds, if anything."""
    is_file = record.place.is_file()
    if not (is_file or held):
        return None
    folder = record.home / FOLDER / "backups" / f"{record.key}-{datetime.now():%Y%m%d-%H%M%S-%f}"
    folder.mkdir(mode=0o700, parents=True)
    backup = folder / (record.place.name if is_file else "tags.json")
    with replacing(backup) as copy:
        if is_file:
            with record.place.open("rb") as original:
                shutil.copyfileobj(original, copy)
            with suppress(FileNotFoundError):  # an SQLite database may have its latest changes here
                shutil.copyfile(f"{record.place}-wal", f"{backup}-wal")
        else:
            copy.write(json.dumps(held, indent=2).encode())
    return backup
