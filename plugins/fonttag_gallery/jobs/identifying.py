"""Name the fonts in a picture."""

from base64 import b64decode

from fonttag import Browser, Match, Region
from fonttag_gallery.jobs.faces import Json, card
from fonttag_gallery.session import Session

_MATCHES, _MATCHES_AMONG_OTHERS = 6, 3


def identify(
    session: Session, picture: str, crop: list[int] | None, says: str, usual: str
) -> list[Json]:
    """`picture` is a file in base64. The cards show what it says, or else the `usual` text."""
    box = (crop[0], crop[1], crop[2], crop[3]) if crop else None
    with session.working("Learning the fonts’ letters") as progress:
        found = session.library.identify(
            b64decode(picture), limit=_MATCHES, text=says or None, crop=box, progress=progress
        )
    most = _MATCHES_AMONG_OTHERS if found.regions[1:] else _MATCHES
    return [_region(session.browser, r, says or r.text or usual, most) for r in found.regions]


def _region(browser: Browser, region: Region, text: str, most: int) -> Json:
    cards = [
        card(browser, _row(browser, match), match, text)
        | ({} if match.reasons else {"why": f"{match.why} alike"})
        for match in region.matches[:most]
    ]
    return {
        "box": None if region.pages or region.name else region.box,
        "name": region.name,
        "tags": list(region.tags),
        "close": region.in_library if region.name else region.close,
        "cards": cards,
    }


def _row(browser: Browser, match: Match) -> int:
    catalog = browser.catalog
    rows = catalog.under(match.path).nonzero()[0].tolist()
    places = [(each.index, each.axes) for each in catalog.faces(rows, prefer=[match.path])]
    return int(rows[places.index((match.index, match.axes))])
