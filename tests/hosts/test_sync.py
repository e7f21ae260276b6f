"""The command, what it chooses to write, and hosts from plugins."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

from fonttag.hosts import Tagging
from fonttag.library.plugins import load_plugins
from hostfiles import Fontconfig, FontManager, Gimp, Inkscape, Xattr


@pytest.fixture
def shelf(home):
    """The file of the plugin that the manual shows."""
    manual = (Path(__file__).parents[2] / "docs/hosts.md").read_text()
    plugin = ModuleType("shelf")
    exec(manual.partition("```python")[2].partition("```")[0], vars(plugin))
    load_plugins().manager.register(plugin)
    yield home / ".shelf/tags.json"
    load_plugins().manager.unregister(plugin)


def test_a_plugins_host_is_given_each_faces_own_tags_and_no_others(shelf, cli, library):
    overruled = library.show("Alpha Black")[0].own_tags[0]
    cli("sync", "shelf")
    cli("label", "Alpha Black", "--remove", overruled)
    marks = json.loads(shelf.read_text())
    assert "Alpha Black" not in marks.get(overruled, [])
    assert {(tag, font) for tag in marks for font in marks[tag]} == {
        (tag, f"{face.family} {face.style}") for face in library.faces() for tag in face.own_tags
    }


def test_a_plugins_host_gets_the_safety_rules(shelf, cli):
    shelf.parent.mkdir()
    shelf.write_text('{"wedding": ["Alpha Regular"]}')
    assert "backup" in cli("sync", "shelf").out
    cli("sync", "--remove")
    assert json.loads(shelf.read_text()) == {"wedding": ["Alpha Regular"]}


def test_a_plugins_host_that_breaks_costs_one_line(shelf, cli):
    shelf.parent.mkdir()
    shelf.write_text("{")
    outcome = cli("sync", "shelf", "inkscape")
    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert "inkscape: wrote" in outcome.out


def test_plain_sync_takes_the_hosts_that_are_present_but_not_xattr(home, cli, monkeypatch):
    monkeypatch.setattr(shutil, "which", {"fc-list": shutil.which("fc-list")}.get)
    Gimp(home).seed()
    flatpak = home / ".var/app/org.gnome.FontManager/config/font-manager"
    flatpak.mkdir(parents=True)
    assert [(each["host"], each["place"]) for each in cli("sync", "--json").json] == [
        ("font-manager", str(flatpak / "Collections.json")),
        ("fontconfig", str(home / Fontconfig.path)),
        ("gimp", str(home / Gimp.path)),
    ]


def test_plain_remove_leaves_no_trace(home, cli):
    files = Xattr(home)
    files.seed()
    before = files.snapshot()
    assert cli("sync", "font-manager", "inkscape", "fontconfig", "xattr").status == 0
    assert cli("sync", "--remove").status == 0
    assert list(home.glob(".config/*")) == []
    assert files.snapshot() == before


def test_one_failing_host_does_not_stop_the_others(home, cli):
    FontManager(home).place.write_text("{")
    assert cli("sync", "font-manager", "inkscape").status == 1
    assert Inkscape(home).tagged("wedding") == ["Alpha"]


@pytest.mark.parametrize("name", ["gimp", "fontmatrix"])
def test_never_creates_the_list_of_a_host_that_has_not_started(home, cli, name):
    before = set(home.iterdir())
    outcome = cli("sync", name)
    assert (outcome.status, "once, to list your fonts" in outcome.err) == (1, True)
    assert set(home.iterdir()) == before


def test_an_uninstalled_host_is_not_brought_back(home, cli):
    Gimp(home).seed()
    cli("sync", "gimp")
    shutil.rmtree(home / ".config")
    assert "gimp" not in cli("label", "Gamma", "--add", "wedding").err
    assert cli("sync", "gimp", "--remove").status == 0
    assert not (home / ".config").exists()


def test_an_unknown_host_is_a_wrong_call(cli):
    outcome = cli("sync", "photoshop")
    assert outcome.status == 2
    assert "font-manager, inkscape" in outcome.err


def test_a_rescan_that_changes_nothing_loads_no_host(fonts, cli):
    cli("sync", "font-manager", "fontconfig")
    script = (
        "import sys, fonttag; fonttag.Library().scan(sys.argv[1]);"
        "print([name for name in sys.modules if name.endswith(('.syncing', '.hosts'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script, fonts], text=True) == "[]\n"


def test_marks_keep_the_order_of_confidence_and_name_a_font_once():
    tagging = Tagging(fonts=[None] * 4, bearers={"bold": [2, 3, 0, 1], "thin": []})
    seen = [(0, "A"), (1, "B"), (2, "B"), (2, "link to B")]
    assert tagging.marks(seen) == {"bold": ["B", "link to B", "A"], "thin": []}
