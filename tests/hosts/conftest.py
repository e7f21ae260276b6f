"""A home folder with a small labelled library, scanned once and put back before each test."""

import os
import shutil
import sys
from pathlib import Path

import psutil
import pytest

from fontmaker import make_font, make_variable_font
from fonttag import Library
from fonttag_fontmanager.hosts import CharacterMap, FontBook, Typeface
from hostfiles import FONTCONFIG
from systems import move_home


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """Alpha Regular has the label "wedding". So has Loose, which is not installed."""
    folder = tmp_path_factory.mktemp("hosts") / "home"
    installed, downloads = folder / ".fonts", folder / "Downloads"
    installed.mkdir(parents=True)
    downloads.mkdir()
    make_font(installed / "alpha.ttf", "Alpha")
    make_font(installed / "alpha-black.ttf", "Alpha", "Black", stem=200)
    make_font(installed / "beta.ttf", "Bêta & <Co>", stem=40)
    make_variable_font(installed / "gamma.ttf", "Gamma")
    make_font(downloads / "loose.ttf", "Loose", stem=120)
    library = Library(folder / "fonttag")
    library.scan(installed, downloads)
    library.label(installed / "alpha.ttf", add="wedding")
    library.label(downloads / "loose.ttf", add="wedding")
    return folder, shutil.copytree(folder, folder.with_name("original"))


@pytest.fixture(autouse=True)
def home(request, home, monkeypatch):
    if not (FONTCONFIG or request.node.get_closest_marker("any_system")):
        pytest.skip("needs Linux's fontconfig")
    folder, original = request.getfixturevalue("prepared")
    shutil.rmtree(folder)
    shutil.copytree(original, folder)
    fonts_conf = Path(os.environ["FONTCONFIG_FILE"])
    fonts_conf.write_text(fonts_conf.read_text().replace(str(home), str(folder)))
    move_home(monkeypatch, folder)
    monkeypatch.delenv("GIMP3_DIRECTORY", raising=False)
    # The GIMP that a developer has open is none of the tests' business.
    monkeypatch.setattr(psutil, "process_iter", psutil.Process().children)
    return folder


@pytest.fixture
def every_system(home, monkeypatch):
    """The hosts of macOS and Windows keep their files in the home folder here, too."""
    for host in CharacterMap, FontBook, Typeface:
        monkeypatch.setattr(host, "system", sys.platform)


@pytest.fixture
def fonts(home):
    return home / ".fonts"
