"""Name the fonts in a picture."""

from base64 import b64decode
from collections.abc import Sequence

from fonttag import Match
from fonttag_gallery.jobs.faces import Json, card
from fonttag_gallery.session import Session

_MATCHES = 6


def identify(session: Session, picture: str, crop: list[int] | None, says: str, usual: str) -> Json:
    """`picture` is a file in base64. The cards show what it `says`, or else the `usual` text."""
    box = (crop[0], crop[1], crop[2], crop[3]) if crop else None
    with session.working("Learning the fonts’ letters") as progress:
        found = session.library.identify(
            b64decode(picture), limit=_MATCHES, text=says or None, crop=box, progress=progress
        )
    browser = session.browser

    def cards(matches: Sequence[Match]) -> list[Json]:
        return [
            card(browser, _row(session, match), match, says or usual)
            | {"why": f"{match.why} alike"}
            for match in matches
        ]

    named = [
        {"name": each.name, "close": each.in_library, "cards": cards(each.matches)}
        for each in found.fonts
    ]
    seen = [
        {
            "box": each.box,
            "tags": list(each.tags),
            "close": each.close,
            "cards": cards(each.matches),
        }
        for each in found.regions
    ]
    return {"found": named + seen}


def _row(session: Session, match: Match) -> int:
    catalog = session.browser.catalog
    rows = catalog.under(match.path).nonzero()[0].tolist()
    places = [(each.index, each.axes) for each in catalog.faces(rows, prefer=[match.path])]
    return int(rows[places.index((match.index, match.axes))])
