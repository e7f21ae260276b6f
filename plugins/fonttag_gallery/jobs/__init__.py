"""What the page may ask for. A job takes the session and named values, and gives JSON or a file."""

from collections.abc import Callable

from fonttag_gallery.jobs import collecting, drawing, families, identifying, listing

_ALL: list[Callable[..., object]] = [
    *(listing.status, listing.scan, listing.cards, listing.counts),
    *(drawing.font, drawing.picture),
    *(families.family, families.glyphs, families.related, families.compared, families.label),
    *(collecting.collections, collecting.collection, collecting.collect, collecting.take_out),
    *(
        collecting.move,
        collecting.rename,
        collecting.delete,
        collecting.export,
        collecting.activate,
    ),
    identifying.identify,
]
JOBS = {job.__name__: job for job in _ALL}
