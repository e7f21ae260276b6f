"""The results, each drawn in its own font. Only the rows in view are laid out."""

from collections.abc import Callable, Container, Sequence
from html import escape
from typing import Any

from gi.repository import Gtk, Pango, PangoCairo

from ..choices import Choice
from ..fontconfig import Installed
from .toolkit import on_click, scrolled

LONGEST_SAMPLE = 120
_LINE_HEIGHT = 1.45


class FontList:
    def __init__(
        self,
        installed: Installed,
        starred: Container[Choice],
        toggle_star: Callable[[Choice], None],
    ) -> None:
        interface = Pango.FontDescription.from_string(
            Gtk.Settings.get_default().props.gtk_font_name
        )
        self._installed, self._families = installed, set[str]()
        self._fallbacks = installed.fallbacks(interface.get_family() or "sans-serif")
        installed.hide_all_but(self._fallbacks)
        self.choices: Sequence[Choice] = ()
        self._starred, self._toggle_star = starred, toggle_star
        self._sample, self._pixels = "", 0
        self._rows = Gtk.ListStore(int)
        self.view = Gtk.TreeView(model=self._rows, headers_visible=False, enable_search=False)
        self.view.get_style_context().add_class("fonts")
        self.view.get_selection().set_mode(Gtk.SelectionMode.BROWSE)
        on_click(self.view, self._on_click)

        cut = Pango.EllipsizeMode.END
        self._sample_cell = Gtk.CellRendererText(xpad=14, ypad=0, ellipsize=cut)
        caption = Gtk.CellRendererText(xpad=14, yalign=0, ellipsize=cut, height=28)
        stacked = Gtk.CellAreaBox(orientation=Gtk.Orientation.VERTICAL)
        fonts = Gtk.TreeViewColumn.new_with_area(stacked)
        fonts.set_expand(True)
        self._stars = Gtk.TreeViewColumn()
        self._stars.set_fixed_width(44)
        for column, cell, markup in [
            (fonts, self._sample_cell, self._sample_markup),
            (fonts, caption, _caption_markup),
            (self._stars, Gtk.CellRendererText(xalign=0.4, scale=1.5), self._star_markup),
        ]:
            column.pack_start(cell, True)
            column.set_cell_data_func(cell, self._fill, markup)
        for column in (fonts, self._stars):
            column.set_sizing(Gtk.TreeViewColumnSizing.FIXED)
            self.view.append_column(column)
        self.scroller = scrolled(self.view, framed=True)
        self.scroller.set_vexpand(True)

    def show(self, choices: Sequence[Choice], sample: str) -> None:
        self.view.set_cursor(Gtk.TreePath(len(self.choices)))  # or it would visit every row
        self._rows.clear()
        self.choices, self._sample = (), sample[:LONGEST_SAMPLE]
        self.extend(choices)

    def extend(self, choices: Sequence[Choice]) -> None:
        """Show a longer list that starts as this one does, without moving."""
        if len(choices) <= len(self.choices):
            return
        shown, self.choices = len(self.choices), choices
        self._load({choice.font.family for choice in choices})
        for number in range(shown, len(choices)):
            self._rows.append([number])

    def resize(self, pixels: int) -> None:
        self._pixels = pixels
        self._sample_cell.set_fixed_size(-1, round(pixels * _LINE_HEIGHT) + 6)
        self.view.set_fixed_height_mode(False)  # makes it measure a row again
        self.view.set_fixed_height_mode(True)
        self.view.get_column(0).queue_resize()

    def current(self) -> Choice | None:
        path, _ = self.view.get_cursor()
        return None if path is None else self.choices[path.get_indices()[0]]

    def move(self, steps: int) -> None:
        if self.choices:
            path, _ = self.view.get_cursor()
            number = 0 if path is None else path.get_indices()[0] + steps
            self.view.set_cursor(Gtk.TreePath(min(max(number, 0), len(self.choices) - 1)))

    def _load(self, families: set[str]) -> None:
        """Pango ranks all the fonts that it sees for each new sample, so let it see few."""
        if not families <= self._families:
            self._families = families
            shown = [pattern for family in families for pattern in self._installed.patterns(family)]
            self._installed.hide_all_but([*shown, *self._fallbacks])
            self.view.set_font_map(PangoCairo.FontMap.new())

    def _fill(
        self, _column: Any, cell: Any, rows: Any, row: Any, markup: Callable[[Choice], str]
    ) -> None:
        cell.props.markup = markup(self.choices[rows.get_value(row, 0)])

    def _sample_markup(self, choice: Choice) -> str:
        font = Pango.FontDescription.from_string(choice.font.description())
        font.set_absolute_size(self._pixels * Pango.SCALE)
        # A set line height keeps fonts with tall metrics inside their row.
        line = round(self._pixels * _LINE_HEIGHT * 0.75 * Pango.SCALE)
        attributes = f'font="{escape(font.to_string())}" line_height="{line}"'
        return f"<span {attributes}>{escape(self._sample)}</span>"

    def _star_markup(self, choice: Choice) -> str:
        if choice in self._starred:
            return '<span color="#e5a50a">★</span>'
        return '<span alpha="30%">☆</span>'

    def _on_click(self, x: int, y: int) -> bool:
        hit = self.view.get_path_at_pos(x, y)
        if hit is None or hit[1] is not self._stars:
            return False
        self._toggle_star(self.choices[hit[0].get_indices()[0]])
        return True


def _caption_markup(choice: Choice) -> str:
    family, style = escape(choice.face.family), escape(choice.face.style)
    more = escape(f"{choice.why}      {choice.styles}".strip())
    return f'<b>{family}</b> {style}    <span alpha="60%" size="small">{more}</span>'
