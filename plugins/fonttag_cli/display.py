"""Ranked faces, for people and as JSON."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from rich.text import Text

from fonttag import Match
from fonttag_cli.console import out, safe, short_path

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_SAMPLES = 50


def show_matches(matches: Sequence[Match], text: str | None = None, samples: bool = True) -> None:
    """A pipe gets one line for each match. A terminal gets the first of them drawn as well."""
    if not out.is_terminal:
        names = [safe(match.name) for match in matches]
        width = min(max(map(len, names), default=0), 40)
        for number, (name, match) in enumerate(zip(names, matches, strict=True), 1):
            styles = f"({match.family_styles})" if match.styles else ""
            facts = "  ".join(map(safe, filter(None, [match.why, styles, match.path])))
            print(f"{number:>2}  {name:<{width}}  {facts}")
        return
    for number, match in enumerate(matches, 1):
        drawn = samples and number <= MOST_SAMPLES and _can_draw()
        if drawn:
            out.print()
        out.print(_heading(number, match))
        if drawn:
            from fonttag_cli.pictures import INDENT, show_sample

            path = " " * INDENT + short_path(match.path)
            out.print(path, style="dim", no_wrap=True, overflow="ellipsis")
            show_sample(match, text)


def show_picture(picture: Image, rows: int = 6) -> None:
    """Print a grey or RGB picture at most `rows` lines tall. A pipe gets nothing."""
    if _can_draw():
        from fonttag_cli.pictures import show_scaled

        show_scaled(picture, rows)


def match_json(match: Match, asked: Collection[str] = ()) -> dict[str, Any]:
    """Of the tags it holds the strong ones and those that were asked for."""
    tags = {
        tag: chance
        for tag, chance in match.tags.items()
        if tag in asked or tag in match.own_tags or tag in match.labels
    }
    why = [vars(reason) | {"score": round(reason.score, 6)} for reason in match.reasons]
    more = {"tags": tags, "score": match.score, "why": why, "styles": list(match.styles)}
    return match.to_json() | more


def _can_draw() -> bool:
    return out.is_terminal and not out.is_dumb_terminal and out.encoding.startswith("utf")


def _heading(number: int, match: Match) -> Text:
    name = Text.assemble(f"{number:>2}  ", (safe(match.family), "bold"), f" {safe(match.style)}")
    why = Text.assemble((safe(match.why), "cyan"), (f"  {safe(match.family_styles)}", "dim"))
    why.rstrip()
    fits = name.cell_len + why.cell_len + 2 <= out.width
    return Text.assemble(name, "  " if fits else "\n    ", why)
