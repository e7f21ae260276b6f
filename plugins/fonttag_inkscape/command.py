"""`fonttag inkscape install` and `uninstall`."""

from pathlib import Path
from typing import Annotated

import typer

from fonttag.paths import full_path
from fonttag_cli.console import note, short_path
from fonttag_cli.options import ModelOption, open_library
from fonttag_inkscape import extension_folder, installed_profiles, installing
from fonttag_inkscape.profiles import candidates, profiles

inkscape = typer.Typer(help="Find and apply fonts inside Inkscape.", no_args_is_help=True)

ProfileOption = Annotated[
    Path | None,
    typer.Option(
        exists=True,
        file_okay=False,
        metavar="FOLDER",
        help="Only this profile, as `inkscape --user-data-directory` prints it.",
    ),
]


@inkscape.command()
def install(profile: ProfileOption = None, model: ModelOption = None) -> None:
    """Add the extension to Inkscape. It then follows your scans and labels."""
    library = open_library(model)
    found = [profile] if profile else profiles()
    for each in map(full_path, found or candidates()[:1]):
        installing.install(library, each)
        print(f"Installed in {short_path(extension_folder(each))}")
    if not found:
        note("Inkscape has not run here yet. For a Flatpak, start it once and install again.")
    note("Restart Inkscape, then choose Extensions > fonttag > Find a Font.")


@inkscape.command()
def uninstall(profile: ProfileOption = None) -> None:
    """Remove the extension from Inkscape."""
    library = open_library()
    places = [profile] if profile else [*profiles(), *installed_profiles(library)]
    removed = [each for each in map(full_path, places) if installing.uninstall(library, each)]
    for each in removed:
        print(f"Removed {short_path(extension_folder(each))}")
    if not removed:
        note("The extension is not installed.")
