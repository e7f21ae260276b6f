"""The variables, the home folder and the warning filters of the program around fonttag."""

import subprocess
import sys
import warnings

import pytest

from fontmaker import make_font
from fonttag.library.builtin import fonttag_font_sources
from fonttag.storage.folders import Folders

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="XDG is Linux's")


@pytest.fixture
def _homeless(monkeypatch):
    """A user whom the system does not list, as in `docker run --user`."""
    monkeypatch.delenv("HOME")
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)


@linux_only
@pytest.mark.parametrize("value", ["", "relative"])
def test_an_empty_xdg_variable_is_unset(home, monkeypatch, value):
    monkeypatch.delenv("FONTTAG_HOME")
    monkeypatch.delenv("FONTCONFIG_FILE")
    monkeypatch.setenv("PATH", "")
    for name in ("DATA_HOME", "CACHE_HOME", "CONFIG_HOME", "DATA_DIRS"):
        monkeypatch.setenv(f"XDG_{name}", value)
    usual = (home / folder / "fonttag" for folder in (".local/share", ".cache", ".config"))
    assert Folders.of() == Folders(*usual)
    assert all(path.is_absolute() for path in fonttag_font_sources())


@linux_only
@pytest.mark.usefixtures("_homeless")
def test_no_home_and_no_place_for_the_library(cli, monkeypatch, tmp_path):
    monkeypatch.delenv("FONTTAG_HOME")
    monkeypatch.chdir(tmp_path)
    outcome = cli("scan")
    assert (outcome.status, outcome.err) == (1, "error: there is no home folder: set HOME\n")
    assert list(tmp_path.iterdir()) == []


@linux_only
@pytest.mark.usefixtures("_homeless", "quick")
def test_no_home_is_needed_beside_fonttag_home(cli, fonts, tmp_path):
    make_font(fonts / "a.ttf", "Alpha")
    assert cli("scan", fonts).status == cli("scan").status == cli("show", "Alpha").status == 0
    assert cli("suggest", "bold", "--all", "--sheet", tmp_path / "a.html").status == 0


def test_words_in_latin_1_are_refused_by_name(cli, library):
    library.home.mkdir()
    (library.home / "words.txt").write_bytes("acme = bold\ncafé = script\n".encode("latin-1"))
    outcome = cli("suggest", "café")
    assert outcome.status == 2
    assert "words.txt, line 2: this is not UTF-8" in outcome.err


def test_importing_fonttag_leaves_the_filters_for_future_warnings():
    program = """
import warnings, numpy
before = list(warnings.filters)
import fonttag
[getattr(fonttag, name) for name in fonttag.__all__]
print([f for f in warnings.filters if f not in before and issubclass(FutureWarning, f[2])])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


def test_loading_a_model_silences_only_torchscript():
    from fonttag.card import shipped_model
    from fonttag.torchscript import _quiet, read_weights

    with warnings.catch_warnings(record=True, action="always") as caught:
        read_weights(shipped_model("tags"))
        with _quiet():
            warnings.warn("from another thread", FutureWarning, stacklevel=1)
    assert [str(each.message) for each in caught] == ["from another thread"]


@linux_only
@pytest.mark.usefixtures("_homeless", "quick")
@pytest.mark.parametrize("command", ["sync", "inkscape install"])
def test_other_programs_cannot_be_found_without_a_home(cli, fonts, command):
    make_font(fonts / "a.ttf", "Alpha")
    cli("scan", fonts)
    outcome = cli(*command.split())
    assert (outcome.status, "there is no home folder" in outcome.err) == (1, True)
