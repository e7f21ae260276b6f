"""fonttag identify"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fonttag import PictureError, UsageError
from fonttag_cli.console import ProgressBar, fail, note, out, print_json, safe
from fonttag_cli.display import match_json, show_matches, show_picture
from fonttag_cli.options import JsonOption, ModelOption, open_library

if TYPE_CHECKING:
    from fonttag import Identification

_NOT_CLOSE = "Nothing in the library is close: these are only the nearest."


def identify(
    images: Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="Pictures of text.")],
    limit: Annotated[int, typer.Option(min=1, help="Families to list.")] = 5,
    text: Annotated[
        str | None, typer.Option(help="What the picture says, for a closer comparison.")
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
    """Find the fonts of your library that best match screenshots or photos of text."""
    from fonttag import Section, check_sheet_path, write_sheet
    from fonttag.card import read_card

    box = _parse_crop(crop) if crop is not None else None
    if sheet:
        check_sheet_path(sheet, [*images, model])
    recogniser = model if model and read_card(model).job == "identify" else None
    library, progress = open_library(None if recogniser else model), ProgressBar("Indexing faces")
    answers: list[dict[str, Any]] = []
    sections = []
    for image in images:
        try:
            found = library.identify(
                image, limit=limit, text=text, crop=box, model=recogniser, progress=progress
            )
        except PictureError as error:
            fail(str(error))
            answers.append({"image": str(image), "matches": [], "error": str(error)})
            continue
        matches = list(map(match_json, found.matches))
        answers.append(
            {"image": str(image), "matches": matches, "tags": found.tags, "close": found.close}
        )
        sections.append(Section(image.name, found.matches, text, found.lettering, _notes(found)))
        if not as_json:
            _show(found, text, first=len(sections) == 1)
    if as_json:
        print_json(answers)
    if sheet and sections:
        write_sheet(sheet, sections)
        note(f"Wrote {sheet}")
    if len(sections) < len(images):
        raise typer.Exit(1)


def _parse_crop(crop: str) -> tuple[int, int, int, int]:
    try:
        left, top, width, height = map(int, crop.split(","))
    except ValueError:
        raise UsageError(f"--crop takes four whole numbers, x,y,w,h, not “{crop}”") from None
    return left, top, width, height


def _notes(found: Identification) -> list[str]:
    looks = [f"The lettering looks {', '.join(found.tags)}."] if found.tags else []
    return looks if found.close else [*looks, _NOT_CLOSE]


def _show(found: Identification, text: str | None, first: bool) -> None:
    out.print(("" if first else "\n") + safe(found.image), style="bold", soft_wrap=True)
    show_picture(found.lettering)
    for line in _notes(found):
        out.print(safe(line), soft_wrap=True)
    show_matches(found.matches, text)
