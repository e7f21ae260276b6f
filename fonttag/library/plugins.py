"""Load the plugins and call their hooks, so that a broken plugin costs one warning."""

import logging
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from typing import Any

import pluggy

from fonttag.errors import describe_error
from fonttag.hooks import Hooks

log = logging.getLogger("fonttag")

Check = Callable[[Any], Any]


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
        self.is_muted, self._warned = False, set[str]()
        for entry in self._entry_points:
            try:
                self.manager.register(entry.load(), entry.name)
            except Exception as error:
                self._errors[entry.name] = describe_error(error)
                self._warn(entry.name, f"did not load: {describe_error(error)}")
            if unknown := self._unknown_hooks(entry.name):
                self._warn(entry.name, f"has a hook that fonttag does not know: {unknown}")

    def collect(self, hook: str, check: Check = lambda item: item) -> list[Any]:
        """All that the plugins give for a hook, each item as `check` returns it.

        A plugin gives nothing if `check` raises for one of its items.
        """
        answers = self._answers(hook, {}, lambda items: list(map(check, items)))
        return [item for answer in answers for item in answer]

    def first(self, hook: str, check: Check, **arguments: object) -> Any:
        """The first answer that passes the check. The built-in plugin is asked last."""
        return next(self._answers(hook, arguments, check), None)

    def notify(self, hook: str, **arguments: object) -> None:
        if not self.is_muted:
            list(self._answers(hook, arguments, bool))

    def muted(self) -> "Plugins":
        """The same plugins, told of no change: for a library whose scans must have no effects."""
        plugins = copy(self)
        plugins.is_muted = True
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

    def _unknown_hooks(self, name: str) -> str:
        """A hook of a later fonttag is marked `optionalhook`; any other is misspelt."""
        return ", ".join(
            caller.name
            for caller in self.manager.get_hookcallers(self.manager.get_plugin(name)) or ()
            if not (caller.has_spec() or all(each.optionalhook for each in caller.get_hookimpls()))
        )

    def _warn(self, plugin: str, problem: str) -> None:
        if (message := f"the plugin {plugin} {problem}") not in self._warned:
            self._warned.add(message)
            log.warning("%s", message)

    def _answers(self, hook: str, arguments: dict[str, object], check: Check) -> Iterator[Any]:
        # pluggy's own call stops at the first plugin that raises.
        for each in reversed(getattr(self.manager.hook, hook).get_hookimpls()):
            try:
                answer: Any = each.function(*(arguments[name] for name in each.argnames))
                if answer is not None:
                    yield check(answer)
            except Exception as error:
                self._warn(each.plugin_name, f"failed: {describe_error(error)}")


@cache
def load_plugins() -> Plugins:
    return Plugins()
