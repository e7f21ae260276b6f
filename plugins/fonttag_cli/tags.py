"""`fonttag tags`"""

from collections.abc import Mapping
from itertools import groupby
from textwrap import wrap

from rich.text import Text

from fonttag import Tag
from fonttag_cli.console import out, print_json, safe
from fonttag_cli.options import JsonOption, ModelOption, open_library

_NARROWEST_MEANING = 24
_LEGEND = """
Reliability is the average precision on families that the model had not seen.
A tag marked ? can be searched for, but is never shown or synced as a font's."""


def tags(as_json: JsonOption = False, model: ModelOption = None) -> None:
    """List the tags: what each means, how many of your faces have it, how reliable it is."""
    counts = open_library(model).tags()
    if as_json:
        print_json([{"tag": t.name, **vars(t), "count": count} for t, count in counts.items()])
    else:
        out.print(_table(counts), soft_wrap=True)
        out.print(_LEGEND, style="dim", soft_wrap=True)


def _table(counts: Mapping[Tag, int]) -> Text:
    # Laid out by hand, as a rich table of this length takes longer than all the rest.
    width = max(len(tag.name) for tag in counts)
    header = f"{'Tag':{width + 2}} {'Faces':>7} {'Reliability':>11}  "
    room = max(out.width - len(header), _NARROWEST_MEANING)
    table = Text().append(f"{header}Meaning", "bold")
    for kind, members in groupby(counts, lambda tag: tag.kind):
        table.append(f"\n{safe(kind or 'other').capitalize()}", "bold")
        lines = []
        for tag in members:
            measured = "-" if tag.reliability is None else f"{tag.reliability:.2f}"
            reliability = measured + (" " if tag.reliable else "?")
            meaning = f"\n{' ' * len(header)}".join(wrap(safe(tag.meaning), room))
            lines.append(
                f"\n  {safe(tag.name):{width}} {counts[tag]:7,} {reliability:>11}  {meaning}"
            )
        table.append("".join(lines))
    return table
