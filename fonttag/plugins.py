"""Load the plugins and call their hooks, so that a broken plugin costs one warning."""

import logging
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from typing import Any

import pluggy

from fonttag.errors import FonttagError
from fonttag.hooks import Hooks

log = logging.getLogger("fonttag")


@dataclass(frozen=True)
class PluginInfo:
    name: str
    distribution: str
    version: str
    hooks: tuple[str, ...]
    error: str | None = None


class Plugins:
    def __init__(self) -> None:
        self.manager = pluggy.PluginManager("fonttag")
        self.manager.add_hookspecs(Hooks)
        self._entry_points = sorted(
            entry_points(group="fonttag"), key=lambda entry: (entry.name != "builtin", entry.name)
        )
        self._errors: dict[str, str] = {}
        self._muted = False
        for entry in self._entry_points:
            try:
                self.manager.register(entry.load(), entry.name)
            except Exception as error:
                self._errors[entry.name] = describe(error)
                log.warning("the plugin %s did not load: %s", entry.name, describe(error))

    def collect(self, hook: str, **arguments: object) -> list[Any]:
        """All that the plugins give for a hook, in one list."""
        items: list[Any] = []
        for answer in self._answers(hook, arguments, many=True):
            items += answer
        return items

    def first(self, hook: str, **arguments: object) -> Any:
        """The first answer. The built-in plugin is asked last."""
        return next(self._answers(hook, arguments), None)

    def notify(self, hook: str, **arguments: object) -> None:
        if not self._muted:
            list(self._answers(hook, arguments))

    def muted(self) -> "Plugins":
        """The same plugins, told of no change: for a library whose scans must have no effects."""
        plugins = copy(self)
        plugins._muted = True
        return plugins

    def installed(self) -> list[PluginInfo]:
        return [
            PluginInfo(
                entry.name,
                entry.dist.name if entry.dist else "",
                entry.dist.version if entry.dist else "",
                self._hooks_of(entry.name),
                self._errors.get(entry.name),
            )
            for entry in self._entry_points
        ]

    def _hooks_of(self, name: str) -> tuple[str, ...]:
        callers = self.manager.get_hookcallers(self.manager.get_plugin(name))
        return tuple(sorted(caller.name for caller in callers or ()))

    def _answers(
        self, hook: str, arguments: dict[str, object], many: bool = False
    ) -> Iterator[Any]:
        # pluggy's own call stops at the first plugin that raises.
        for each in reversed(getattr(self.manager.hook, hook).get_hookimpls()):
            try:
                answer: Any = each.function(*(arguments[name] for name in each.argnames))
                if answer is not None:
                    yield list(answer) if many else answer
            except Exception as error:
                log.warning("the plugin %s failed: %s", each.plugin_name, describe(error))


@cache
def load_plugins() -> Plugins:
    return Plugins()


def describe(error: BaseException) -> str:
    return str(error) if isinstance(error, FonttagError) else f"{type(error).__name__}: {error}"
