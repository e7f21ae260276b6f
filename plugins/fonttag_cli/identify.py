"""fonttag identify"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fonttag import PictureError, UsageError
from fonttag_cli.console import ProgressBar, fail, note, out, print_json, safe
from fonttag_cli.display import match_json, show_matches, show_picture
from fonttag_cli.options import JsonOption, ModelOption, open_library
from fonttag_cli.shell import with_matches

if TYPE_CHECKING:
    from fonttag import Identification, Region, Section

_NOT_CLOSE = "Nothing in the library is close: these are only the nearest."


def identify(
    images: Annotated[
        list[str],
        typer.Argument(metavar="IMAGE...", help="Pictures, PDFs or SVGs; - is standard input."),
    ],
    limit: Annotated[int, typer.Option(min=1, help="Families to list for each font.")] = 5,
    text: Annotated[
        str | None, typer.Option(help="The words to look at, as the picture has them.")
    ] = None,
    crop: Annotated[
        str | None, typer.Option(metavar="X,Y,W,H", help="Look only at this part, in pixels.")
    ] = None,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write an .html or .png sheet.")
    ] = None,
    as_json: JsonOption = False,
    model: ModelOption = None,
) -> None:
    """Name each font of a screenshot, a photo, a PDF or an SVG, from your library."""
    from fonttag import check_sheet_path, write_sheet
    from fonttag.card import read_card

    images = with_matches(images)
    box = _parse_crop(crop) if crop is not None else None
    if images.count("-") > 1:
        raise UsageError("standard input can be read only once")
    if "-" in images and (not sys.stdin or sys.stdin.isatty()):
        raise UsageError("- reads a picture that is piped in, and there is none")
    if sheet:
        check_sheet_path(sheet, [*images, model])
    recogniser = model if model and read_card(model).job == "identify" else None
    library, progress = open_library(None if recogniser else model), ProgressBar("Indexing faces")
    answers: list[dict[str, Any]] = []
    sections: list[Section] = []
    for image in images:
        source = sys.stdin.buffer if image == "-" else Path(image)
        try:
            found = library.identify(
                source, limit=limit, text=text, crop=box, model=recogniser, progress=progress
            )
        except PictureError as error:
            fail(str(error))
            answers.append(
                {"image": str(Path(image)), "matches": [], "regions": [], "error": str(error)}
            )
            continue
        regions = list(map(_region_json, found.regions))
        main = {key: regions[0][key] for key in ("matches", "tags", "close")}
        answers.append({"image": str(Path(image)), **main, "regions": regions})
        for section in _sections(found, text):
            if not as_json:
                _show(section, first=not sections)
            sections.append(section)
    if as_json:
        print_json(answers)
    if sheet and sections:
        write_sheet(sheet, sections)
        note(f"Wrote {sheet}")
    if any("error" in answer for answer in answers):
        raise typer.Exit(1)


def _parse_crop(crop: str) -> tuple[int, int, int, int]:
    try:
        left, top, width, height = map(int, crop.split(","))
    except ValueError:
        raise UsageError(f"--crop takes four whole numbers, x,y,w,h, not “{crop}”") from None
    return left, top, width, height


def _region_json(region: Region) -> dict[str, Any]:
    fields = vars(region) | {"matches": list(map(match_json, region.matches))}
    return {key: value for key, value in fields.items() if key != "lettering"}


def _sections(found: Identification, text: str | None) -> list[Section]:
    from fonttag import Section

    def title(region: Region) -> str:
        place = "at " + ",".join(map(str, region.box)) if len(found.regions) > 1 else ""
        parts = [region.name or place, _pages(region.pages)]
        return ": ".join(filter(None, [found.image.name, ", ".join(filter(None, parts))]))

    return [
        Section(
            title(region), region.matches, text or region.text, region.lettering, _notes(region)
        )
        for region in found.regions
    ]


def _pages(pages: Sequence[int]) -> str:
    """As in "pages 1-3, 7"."""
    runs = (
        [page for _, page in run] for _, run in groupby(enumerate(pages), lambda p: p[1] - p[0])
    )
    spans = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return spans and f"page{'s' * (len(pages) > 1)} {spans}"


def _notes(region: Region) -> list[str]:
    notes = {
        "It is in the library.": region.in_library,
        "It is not in the library.": region.in_library is False,
        f"The lettering looks {', '.join(region.tags)}.": region.tags,
        _NOT_CLOSE: region.matches and not region.close,
        "The file shows too little of it to compare.": not region.matches,
    }
    return [words for words, applies in notes.items() if applies]


def _show(section: Section, first: bool) -> None:
    out.print(("" if first else "\n") + safe(section.title), style="bold", soft_wrap=True)
    if section.picture:
        show_picture(section.picture)
    for line in section.notes:
        out.print(safe(line), soft_wrap=True)
    show_matches(section.matches, section.text)
