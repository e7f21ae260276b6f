"""Plugins from outside, found by entry point. The working one is the example in the manual."""

import re
import sys
from pathlib import Path

import pytest

from fontmaker import ASCII, make_font
from fonttag.library.plugins import load_plugins

pytestmark = pytest.mark.usefixtures("quick")

MANUAL = Path(__file__).parents[2] / "docs/plugins.md"


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(name, source):
        (tmp_path / f"{name}.py").write_text(source)
        (record := tmp_path / f"{name}-1.0.dist-info").mkdir()
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (record / "entry_points.txt").write_text(f"[fonttag]\n{name} = {name}\n")
        monkeypatch.syspath_prepend(tmp_path)
        sys.modules.pop(name, None)
        load_plugins.cache_clear()

    yield install
    load_plugins.cache_clear()


def test_the_manuals_plugin_adds_a_tag_and_a_command(cli, install, fonts):
    make_font(fonts / "a.ttf", "With", characters=ASCII + "€")
    make_font(fonts / "b.ttf", "Without")
    cli("scan", fonts)
    install("fonttag_euro", re.search("```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
    assert [face["tags"]["euro"] for face in cli("export").json] == [1, 0]
    assert cli("suggest", "euro", "--json").json[0]["family"] == "With"
    assert cli("count").out == "2 faces\n"
    assert "fonttag_euro (fonttag_euro 1.0)\n  commands, taggers" in cli("plugins").out


@pytest.mark.parametrize(
    "source",
    [
        "import no_such_module",
        "def (",
        "import fonttag\n@fonttag.hookimpl\ndef fonttag_commands(wrong): pass",
        "import fonttag\n@fonttag.hookimpl\ndef fonttag_scan_finished(): 1 / 0",
        "import fonttag\n@fonttag.hookimpl\ndef fonttag_taggers(): return 5",
        "import fonttag\n@fonttag.hookimpl\ndef fonttag_tagers(): pass",
        "import fonttag\n@fonttag.hookimpl\ndef fonttag_word_files(): return ['no/such.txt']",
        "import fonttag\n@fonttag.hookimpl\ndef fonttag_word_files(): return [__file__]",
        "import fonttag\n@fonttag.hookimpl\ndef fonttag_model(): return 'no/such.pt'",
        "import fonttag\n@fonttag.hookimpl\ndef fonttag_commands(): return ['count']",
        "import fonttag\nclass T: tags = []; tag = dict\n"
        "@fonttag.hookimpl\ndef fonttag_taggers(): return [T()]",
    ],
)
def test_a_broken_plugin_costs_one_warning(cli, install, fonts, source):
    make_font(fonts / "a.ttf")
    install("broken", source)
    scan, search = cli("scan", fonts, "--json"), cli("suggest", "sans", "--all", "--json")
    assert scan.json["added"] == len(search.json) == 1
    warnings = [line for line in (scan.err + search.err).splitlines() if "warning" in line]
    assert ["the plugin broken" in line for line in warnings] == [True]


def test_a_plugin_gives_fonts_and_a_model_and_hears_of_changes(cli, install, fonts, other_model):
    make_font(fonts / "a.ttf", "Far")
    install(
        "listener",
        "from pathlib import Path\nfrom fonttag import hookimpl\nheard = []\n"
        f"@hookimpl\ndef fonttag_font_sources(): return [Path({str(fonts)!r})]\n"
        f"@hookimpl\ndef fonttag_model(job): return Path({str(other_model)!r})\n"
        "@hookimpl\ndef fonttag_scan_finished(report): heard.append(report.added)\n"
        "@hookimpl\ndef fonttag_labels_changed(library): heard.append(len(library.faces()))\n",
    )
    cli("scan")
    assert "spiky" in cli("label", "far", "--add", "x", "--json").json[0]["tags"]
    assert sys.modules["listener"].heard == [1, 1]
