"""All that GTK 3 and GTK 4 do differently."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from gi.repository import Gdk, Gtk

Widget = Any

GTK_4 = Gtk.get_major_version() >= 4
ALT = Gdk.ModifierType.ALT_MASK if GTK_4 else Gdk.ModifierType.MOD1_MASK


def load_style(dark: bool) -> None:
    if dark:
        Gtk.Settings.get_default().props.gtk_application_prefer_dark_theme = True
    provider, priority = Gtk.CssProvider(), Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION
    provider.load_from_path(str(Path(__file__).with_name("style.css")))
    if GTK_4:
        Gtk.StyleContext.add_provider_for_display(Gdk.Display.get_default(), provider, priority)
    else:
        Gtk.StyleContext.add_provider_for_screen(Gdk.Screen.get_default(), provider, priority)


def append(box: Widget, *widgets: Widget) -> Widget:
    for widget in widgets:
        (box.append if GTK_4 else box.add)(widget)
    return box


def scrolled(child: Widget, *, framed: bool = False) -> Widget:
    scroller = Gtk.ScrolledWindow(child=child)
    if GTK_4:
        scroller.set_has_frame(framed)
    elif framed:
        scroller.set_shadow_type(Gtk.ShadowType.IN)
    else:
        child.set_focus_hadjustment(scroller.get_hadjustment())
    return scroller


def present(window: Widget, closed: Callable[[], None]) -> None:
    """Inkscape is frozen meanwhile and must not hide the window, which only GTK 3 can ensure."""
    window.connect("close-request" if GTK_4 else "delete-event", lambda *_: closed())
    if not GTK_4:
        window.set_position(Gtk.WindowPosition.CENTER)
        window.set_keep_above(True)
        window.show_all()
    window.present()


def on_key(window: Widget, handle: Callable[[int, Any], bool]) -> None:
    """`handle` gets the key and the modifiers before any widget, and says if it took the key."""
    if GTK_4:
        keys = Gtk.EventControllerKey(propagation_phase=Gtk.PropagationPhase.CAPTURE)
        keys.connect("key-pressed", lambda _keys, key, _code, state: handle(key, state))
        window.add_controller(keys)
    else:
        window.connect("key-press-event", lambda _window, event: handle(event.keyval, event.state))


def on_click(view: Widget, handle: Callable[[int, int], bool]) -> None:
    """`handle` gets a place among the rows before the view does, and says if it took the click."""

    def pressed(click: Any, _count: int, x: float, y: float) -> None:
        if handle(*view.convert_widget_to_bin_window_coords(int(x), int(y))):
            click.set_state(Gtk.EventSequenceState.CLAIMED)

    if GTK_4:
        click = Gtk.GestureClick(propagation_phase=Gtk.PropagationPhase.CAPTURE)
        click.connect("pressed", pressed)
        view.add_controller(click)
    else:
        view.connect("button-press-event", lambda _view, event: handle(int(event.x), int(event.y)))
