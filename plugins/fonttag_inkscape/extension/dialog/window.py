"""The window: a query, chips, results and buttons, all of them within reach of the keyboard."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gi.repository import Gdk, GLib, Gtk, Pango

from ..browser import Browser
from ..choices import Choice
from ..fontconfig import Installed
from .chips import Chips
from .font_list import FontList
from .toolkit import ALT, append, load_style, on_key, present

TITLE = "Find a Font"
KEYS = "↑ ↓ choose    Alt+1…9 switch a chip"
SAMPLE_PIXELS = 34
_MOVES = {"Up": -1, "Down": 1, "Page_Up": -5, "Page_Down": 5}


class Dialog:
    def __init__(
        self, browser: Browser, installed: Installed, *, has_selection: bool, dark: bool = False
    ) -> None:
        self.browser, self._has_selection = browser, has_selection
        self._chosen: list[Choice] = []
        self._refresh_due = False
        self.loop = GLib.MainLoop()
        load_style(dark)
        self.fonts = FontList(installed, browser.shortlist, self._star)

        self.query = Gtk.SearchEntry(hexpand=True)
        self.query.get_style_context().add_class("query")
        self._chips = Chips(self._after_change)
        self._reading = Gtk.Label(xalign=0, ellipsize="end")
        self._collection = Gtk.ComboBoxText(tooltip_text="Search one collection (Ctrl+O)")
        for name in ("All fonts", *browser.collections):
            self._collection.append_text(name)
        self._collection.set_active(0)
        self._collection.get_cells()[0].set_properties(ellipsize=Pango.EllipsizeMode.END, width=140)
        self._facts = Gtk.Label(xalign=0, ellipsize="end", opacity=0.6)
        self._notice = Gtk.Label(xalign=0, ellipsize="end")
        self._sample = Gtk.Entry(text=browser.sample, placeholder_text="Sample text", hexpand=True)
        self._size = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 12, 96, 4)
        self._size.set_properties(draw_value=False, width_request=130, tooltip_text="Sample size")
        self._every_style = Gtk.CheckButton.new_with_mnemonic("_Every style")
        self._more = _button("More _like this", self._follow, "Ctrl+L")
        self._pair = _button("Pa_rtners", partial(self._follow, partners=True), "Ctrl+P")
        self._keep = _button("_Shortlist", self._star_current, "Ctrl+D")
        self._apply = _button("_Apply", self._accept, "Enter")
        self._apply.get_style_context().add_class("suggested-action")
        cancel = _button("_Cancel", self.loop.quit, "Esc")
        keys = Gtk.Label(label=KEYS, hexpand=True, opacity=0.5, ellipsize="end")

        collection = [self._collection] if browser.collections else []
        page = append(
            Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=8),
            _row(self.query, *collection),
            *(self._chips.widget, self._reading, self.fonts.scroller, self._facts, self._notice),
            _row(self._sample, self._size, self._every_style),
            _row(self._more, self._pair, self._keep, keys, cancel, self._apply),
        )
        page.get_style_context().add_class("page")
        self.window = Gtk.Window(title=TITLE, child=page, default_width=780, default_height=680)
        self._connect()
        self._size.set_value(SAMPLE_PIXELS)
        self._refresh()

    def run(self) -> list[Choice]:
        """The fonts to use; none after Cancel."""
        present(self.window, self.loop.quit)
        self.query.grab_focus()
        GLib.idle_add(self._show_notice)  # counting must not delay the first results
        self.loop.run()
        return self._chosen

    def _show_notice(self) -> None:
        notice = self.browser.notice()
        self._notice.set_properties(label=notice, visible=bool(notice))

    def _connect(self) -> None:
        on_key(self.window, self._on_key)
        self.query.connect("changed", self._on_edit)
        self._sample.connect("changed", self._on_edit)
        self._every_style.connect("toggled", self._on_edit)
        self._collection.connect("changed", self._on_collection)
        self._size.connect("value-changed", lambda size: self.fonts.resize(round(size.get_value())))
        self.fonts.view.connect("row-activated", lambda *_: self._accept())
        self.fonts.view.connect("cursor-changed", lambda _view: self._update_buttons())
        self.fonts.scroller.connect("edge-reached", self._on_edge)

    def _on_edit(self, _widget: Any) -> None:
        self.browser.edit(self.query.get_text(), self._sample.get_text())
        self.browser.every_style = self._every_style.get_active()
        if not self._refresh_due:  # keys that arrive together cost one search
            self._refresh_due = True
            GLib.idle_add(self._catch_up, priority=GLib.PRIORITY_HIGH_IDLE)

    def _on_collection(self, menu: Any) -> None:
        self.browser.keep_to(menu.get_active_text() if menu.get_active() else None)
        self._after_change()

    def _on_edge(self, _scroller: Any, edge: Any) -> None:
        if edge == Gtk.PositionType.BOTTOM:
            self.fonts.extend(self.browser.more())

    def _on_key(self, keyval: int, modifiers: Any) -> bool:
        if self._collection.props.popup_shown:
            return False
        key, focus = Gdk.keyval_name(Gdk.keyval_to_lower(keyval)), self.window.get_focus()
        actions: dict[str, Callable[[], object]]
        if modifiers & (Gdk.ModifierType.CONTROL_MASK | Gdk.ModifierType.META_MASK):
            actions = {"l": self._follow, "p": partial(self._follow, partners=True)}
            actions |= {"d": self._star_current, "f": self.query.grab_focus}
            actions |= {"o": self._collection.popup} if self.browser.collections else {}
        elif modifiers & ALT:
            actions = {str(n): partial(self._chips.toggle, n) for n in range(1, 10)}
        else:
            actions = {name: partial(self.fonts.move, steps) for name, steps in _MOVES.items()}
            actions["Escape"] = self.loop.quit
            if not isinstance(focus, Gtk.Button):
                actions["Return"] = actions["KP_Enter"] = self._accept
            letter = chr(Gdk.keyval_to_unicode(keyval))
            if letter.isalnum() and not isinstance(focus, Gtk.Editable):
                actions[key] = partial(self._type, letter)
        if action := actions.get(key):
            self._catch_up()  # Enter right after the last letter means that letter's results
            action()
        return action is not None

    def _catch_up(self) -> None:
        if self._refresh_due:
            self._refresh()

    def _refresh(self) -> None:
        self._refresh_due = False
        view = self.browser.look()
        self.fonts.show(view.choices, self.browser.preview)
        if not view.problem:  # else Enter would apply an answer to other words
            self.fonts.move(0)
        self._reading.set_properties(label=view.message, tooltip_text=view.message)
        style = self._reading.get_style_context()
        style.add_class("problem" if view.problem else "dim-label")
        style.remove_class("dim-label" if view.problem else "problem")
        self._chips.show(self.browser.chips())
        self._update_buttons()

    def _update_buttons(self) -> None:
        choice = self.fonts.current()
        facts = choice.facts if choice else ""
        self._facts.set_properties(label=facts, tooltip_text=facts)
        for button in (self._more, self._pair, self._keep):
            button.set_sensitive(choice is not None)
        count = len(self._outcome())
        self._apply.set_sensitive(count > 0)
        if not self._has_selection:
            self._apply.set_label(f"_Place {count} fonts" if count > 1 else "_Place sample")

    def _after_change(self) -> None:
        self.query.set_text(self.browser.words)
        self._focus_query()
        self._refresh()

    def _focus_query(self) -> None:
        self.query.grab_focus()
        self.query.set_position(-1)

    def _type(self, letter: str) -> None:
        self.query.set_text(self.query.get_text() + letter)
        self._focus_query()

    def _follow(self, partners: bool = False) -> None:
        if choice := self.fonts.current():
            self.browser.follow(choice, partners)
            self._after_change()

    def _star_current(self) -> None:
        if choice := self.fonts.current():
            self._star(choice)

    def _star(self, choice: Choice) -> None:
        self.browser.star(choice)
        self._show_notice()
        self.fonts.view.queue_draw()
        self._chips.show(self.browser.chips())
        self._update_buttons()

    def _outcome(self) -> list[Choice]:
        if not self._has_selection and (starred := self.browser.to_place()):
            return starred
        return [choice] if (choice := self.fonts.current()) else []

    def _accept(self) -> None:
        self._chosen = self._outcome()
        if self._chosen:
            self.loop.quit()


def _button(label: str, action: Callable[[], None], key: str) -> Any:
    button = Gtk.Button(label=label, use_underline=True, tooltip_text=key, focus_on_click=False)
    button.connect("clicked", lambda _button: action())
    return button


def _row(*widgets: Any) -> Any:
    return append(Gtk.Box(spacing=8), *widgets)
