"""`fonttag plugins`"""

from fonttag import load_plugins
from fonttag_cli.console import out, print_json, safe
from fonttag_cli.options import JsonOption


def plugins(as_json: JsonOption = False) -> None:
    """List the plugins and what each adds."""
    installed = load_plugins().installed()
    if as_json:
        print_json([vars(plugin) for plugin in installed])
        return
    for plugin in installed:
        hooks = (hook.removeprefix("fonttag_").replace("_", " ") for hook in plugin.hooks)
        out.print(safe(f"{plugin.name} ({plugin.distribution} {plugin.version})"), style="bold")
        out.print(
            safe(f"  not loaded: {plugin.error}" if plugin.error else f"  {', '.join(hooks)}")
        )
