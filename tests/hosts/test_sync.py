"""The command, what it chooses to write, and hosts from plugins."""

import json
import shutil
import subprocess
import sys

import pytest

from fonttag import hookimpl
from fonttag.hosts import Host, Survey, Tagging
from fonttag.plugins import load_plugins
from hostfiles import Fontconfig, FontManager, Gimp, Inkscape, Xattr


class TextFile(Host):
    """All that a plugin has to write."""

    name = "text"

    def __init__(self, place):
        self.place = place

    def places(self):
        return [self.place]

    def survey(self, place, tagging, recorded):
        held = json.loads(place.read_text()) if place.exists() else {}
        wanted = tagging.marks(enumerate(f"{font.family}/{font.style}" for font in tagging.fonts))
        return Survey(held, wanted, lambda change: place.write_text(json.dumps(change.result)))

    @hookimpl
    def fonttag_sync_hosts(self):
        return [self]


@pytest.fixture
def text_file(home):
    plugin = TextFile(home / "tags.json")
    load_plugins().manager.register(plugin)
    yield plugin.place
    load_plugins().manager.unregister(plugin)


def test_a_plugins_host_is_given_each_faces_own_tags_and_no_others(text_file, cli, library):
    overruled = library.show("Alpha Black")[0].own_tags[0]
    cli("sync", "text")
    cli("label", "Alpha Black", "--remove", overruled)
    marks = json.loads(text_file.read_text())
    assert "Alpha/Black" not in marks.get(overruled, [])
    assert {(tag, font) for tag in marks for font in marks[tag]} == {
        (tag, f"{face.family}/{face.style}") for face in library.faces() for tag in face.own_tags
    }


def test_a_plugins_host_gets_the_safety_rules(text_file, cli):
    text_file.write_text('{"wedding": ["Alpha/Regular"]}')
    assert "backup" in cli("sync", "text").out
    cli("sync", "--remove")
    assert json.loads(text_file.read_text()) == {"wedding": ["Alpha/Regular"]}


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
