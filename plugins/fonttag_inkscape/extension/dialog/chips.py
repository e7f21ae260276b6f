"""A row of chips that are switched on and off."""

from collections.abc import Callable, Sequence

from gi.repository import Gtk

from ..browser import Chip
from .toolkit import append, scrolled


class Chips:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._chips: Sequence[Chip] = ()
        self._changed = changed
        self._row = Gtk.Box(spacing=6)
        self.widget = scrolled(self._row)
        self.widget.set_policy(Gtk.PolicyType.EXTERNAL, Gtk.PolicyType.NEVER)

    def show(self, chips: Sequence[Chip]) -> None:
        self._chips = chips
        for button in list(self._row):
            self._row.remove(button)
        for number, chip in enumerate(chips, 1):
            hint = chip.hint + (f" (Alt+{number})" if number < 10 else "")
            button = Gtk.ToggleButton(label=chip.label, active=chip.on, tooltip_text=hint)
            button.get_style_context().add_class("chip")
            button.connect("toggled", lambda _button, which: self.toggle(which), number)
            button.set_visible(True)
            append(self._row, button)

    def toggle(self, number: int) -> None:
        if number <= len(self._chips):
            self._chips[number - 1].toggle()
            self._changed()
