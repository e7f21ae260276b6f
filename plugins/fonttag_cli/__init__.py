"""The command line. Each command is a module that is imported only when it is called."""

from fonttag import hookimpl

_COMMANDS = {
    "suggest": "suggest:suggest",
    "similar": "similar:similar",
    "pair": "pair:pair",
    "identify": "identify:identify",
    "show": "show:show",
    "tags": "tags:tags",
    "scan": "scan:scan",
    "label": "label:label",
    "collection": "collection:collection",
    "export": "transfer:export",
    "import": "transfer:import_labels",
    "train": "train:train",
    "evaluate": "evaluate:evaluate",
    "plugins": "plugins:plugins",
}


@hookimpl(tryfirst=True)
def fonttag_commands() -> list[tuple[str, str]]:
    return [(name, f"{__name__}.{target}") for name, target in _COMMANDS.items()]
