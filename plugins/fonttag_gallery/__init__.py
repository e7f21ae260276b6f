"""`fonttag browse`: a gallery of the library, in the web browser."""

from fonttag import hookimpl


@hookimpl
def fonttag_commands() -> list[tuple[str, str]]:
    return [("browse", f"{__name__}.command:browse")]
