"""The `fonttag` command: gathers the plugins' commands and turns errors into one line."""

import logging
import pkgutil
from collections.abc import Sequence
from typing import Annotated, Any

import typer

import fonttag
from fonttag import FonttagError, UsageError, describe_error, load_plugins
from fonttag_cli.console import WarningHandler, fail, warn
from fonttag_cli.shell import with_home


def run(arguments: Sequence[str]) -> int:
    """Run one command and give its exit status."""
    logger, handler = logging.getLogger("fonttag"), WarningHandler()
    logger.addHandler(handler)
    try:
        _application(arguments)(with_home(arguments), prog_name="fonttag")
    except SystemExit as stop:
        return int(stop.code or 0)
    except FonttagError as error:
        fail(str(error))
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    finally:
        logger.removeHandler(handler)
    return 0


def _application(arguments: Sequence[str]) -> typer.Typer:
    application = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    application.callback()(_options)
    commands = dict(load_plugins().collect("fonttag_commands", _named_command))
    called = arguments[0] if arguments else ""
    for name in [called] if called in commands else [] if called == "--version" else commands:
        command = commands[name]
        try:
            command = pkgutil.resolve_name(command) if isinstance(command, str) else command
        except Exception as error:
            warn(f"the command {name} did not load: {describe_error(error)}")
            continue
        if isinstance(command, typer.Typer):
            application.add_typer(command, name=name)
        else:
            settings = getattr(command, "context_settings", None)
            application.command(name, context_settings=settings)(command)
    return application


def _named_command(pair: tuple[str, Any]) -> tuple[str, Any]:
    name, command = pair
    if not (isinstance(name, str) and (isinstance(command, str) or callable(command))):
        raise TypeError("a command is a pair of a name and a function")
    return name, command


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fonttag {fonttag.__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Find the right font among your own by how it looks.

    Start with: fonttag suggest bold sans
    """
