"""A row of chips that are switched on and off."""

from collections.abc import Callable, Sequence

from gi.repository import Gtk

from ..browser import Chip


class Chips:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._chips: Sequence[Chip] = ()
        self._changed = changed
        self._row = Gtk.Box(spacing=6)
        self.widget = Gtk.ScrolledWindow(child=self._row)
        self.widget.set_policy(Gtk.PolicyType.EXTERNAL, Gtk.PolicyType.NEVER)
        self._row.set_focus_hadjustment(self.widget.get_hadjustment())

    def show(self, chips: Sequence[Chip]) -> None:
        self._chips = chips
        for button in self._row.get_children():
            button.destroy()
        for number, chip in enumerate(chips, 1):
            hint = chip.hint + (f" (Alt+{number})" if number < 10 else "")
            button = Gtk.ToggleButton(label=chip.label, active=chip.on, tooltip_text=hint)
            button.get_style_context().add_class("chip")
            button.connect("toggled", lambda _button, which: self.toggle(which), number)
            self._row.add(button)
        self._row.show_all()

    def toggle(self, number: int) -> None:
        if number <= len(self._chips):
            self._chips[number - 1].toggle()
            self._changed()
