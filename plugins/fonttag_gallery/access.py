"""The secret that the gallery's address holds. It is kept, so that bookmarks go on working."""

import re
import secrets
from pathlib import Path

HOST = "127.0.0.1"
_KEY = re.compile(r"[\w-]{32}", re.ASCII)


class Keys:
    def __init__(self, home: Path) -> None:
        self.key = _stored_key(home / "gallery-key")
        self._ticket = ""

    def opens(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self.key.encode())

    def new_ticket(self) -> str:
        """Good for one visit. Other users can read the command line that starts a browser."""
        self._ticket = _new_secret()
        return self._ticket

    def redeems(self, given: str) -> bool:
        if valid := bool(given) and secrets.compare_digest(given.encode(), self._ticket.encode()):
            self._ticket = ""
        return valid


def _new_secret() -> str:
    return secrets.token_urlsafe(24)


def _stored_key(path: Path) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    if not _KEY.fullmatch(key := path.read_text("latin-1").strip()):
        path.write_text(key := _new_secret())
    return key
