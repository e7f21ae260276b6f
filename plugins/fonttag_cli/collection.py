"""`fonttag collection`"""

from collections.abc import Sequence
from textwrap import shorten
from typing import Annotated

import typer

from fonttag import Collection, Match
from fonttag_cli.completion import complete_families
from fonttag_cli.console import counted, note, print_json, safe, short_path, warn
from fonttag_cli.display import match_json
from fonttag_cli.options import FontsArgument, JsonOption, ModelOption, fonts_typed, open_library

collection = typer.Typer(
    no_args_is_help=True, help="Keep exact lists of families and faces, and hand them over."
)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The collection.")]


@collection.command()
def add(name: Name, fonts: FontsArgument = None, model: ModelOption = None) -> None:
    """Add fonts at the end of a collection, which is made if it is new."""
    library = open_library(model)
    print(_summary(library.collections.add(name, *fonts_typed(library, fonts))))


@collection.command()
def remove(name: Name, fonts: FontsArgument = None, model: ModelOption = None) -> None:
    """Take fonts out of a collection. Without any, delete it. No font file is touched."""
    library = open_library(model)
    if fonts:
        print(_summary(library.collections.remove(name, *fonts_typed(library, fonts))))
    else:
        deleted = library.collections.get(name)
        library.collections.delete(name)
        print(f"Deleted {_summary(deleted)}")


@collection.command()
def move(
    name: Name,
    font: Annotated[str, typer.Argument(metavar="FONT", autocompletion=complete_families)],
    to: Annotated[int, typer.Option(metavar="N", help="Its new position; 1 is the first.")],
    model: ModelOption = None,
) -> None:
    """Put a font at another position."""
    _print_members(open_library(model).collections.move(name, font, to))


@collection.command()
def rename(
    name: Name, new: Annotated[str, typer.Argument(metavar="NEW")], model: ModelOption = None
) -> None:
    """Give a collection another name."""
    print(_summary(open_library(model).collections.rename(name, new)))


@collection.command("list")
def list_all(as_json: JsonOption = False, model: ModelOption = None) -> None:
    """List the collections."""
    found = open_library(model).collections.all()
    if as_json:
        print_json([each.to_json() for each in found])
    elif found:
        print("\n".join(map(_summary, found)))
    else:
        note("There are no collections: `fonttag collection add NAME FONT` makes one.")


@collection.command()
def show(name: Name, as_json: JsonOption = False, model: ModelOption = None) -> None:
    """List a collection's fonts in order."""
    collections = open_library(model).collections
    found = collections.get(name)
    if not as_json:
        _print_members(found)
        return
    print_json([match_json(Match.of(face, 1)) for face in collections.faces(name)])
    _warn_of(found.missing)


@collection.command()
def export(
    name: Name,
    to: Annotated[
        str,
        typer.Option(
            metavar="PATH", help="A folder or a .zip; .html or .pdf for a specimen alone."
        ),
    ],
    text: Annotated[str | None, typer.Option(help="What the specimen's samples say.")] = None,
    as_json: JsonOption = False,
    model: ModelOption = None,
) -> None:
    """Gather the font files and their licences, with a specimen. Nothing is overwritten."""
    report = open_library(model).collections.export(name, to, text)
    if as_json:
        print_json(report.to_json())
    else:
        what = counted(len(report.files), "file") if report.files else "a specimen"
        print(f"Wrote {what} to {short_path(report.path)}")
        for file in report.files:
            print(f"  {safe(file)}")
    _warn_of(report.missing)
    for family, licence in report.unsure:
        stated = f'it states "{shorten(licence, 90)}"' if licence else "it states none"
        warn(f"the licence of {family} is not known to allow passing it on: {stated}")


def _warn_of(missing: Sequence[str]) -> None:
    if missing:
        warn(f"left out, as they are not in the library now: {', '.join(missing)}")


def _print_members(found: Collection) -> None:
    for number, member in enumerate(found.members, 1):
        styles = f"  {counted(len(member.rows), 'style')}" if member.whole_family else ""
        print(f"{number:>2}  {safe(member.name)}{styles if member.rows else '  (missing)'}")
    if not found.members:
        note(f"{found.name} is empty.")


def _summary(found: Collection) -> str:
    missing = f", {len(found.missing):,} missing" if found.missing else ""
    fonts, faces = counted(len(found.members), "font"), counted(len(found.rows), "face")
    return f"{safe(found.name)}: {fonts}, {faces}{missing}"
