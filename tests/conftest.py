"""Fixtures for all tests. None of them touches the user's folders, fonts or registry."""

import json
import os
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from fonttag import Library
from fonttag.card import read_card, shipped_model
from fonttag.library import builtin
from fonttag.scanning import drives, pipeline
from fonttag_cli.application import run
from fonttag_fontmanager.activation import windows
from systems import LINUX, WINDOWS, move_home, skip_where_links_fail

_FOLDER_VARIABLES = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "INKSCAPE_PROFILE_DIR")

if WINDOWS:
    skip_where_links_fail()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty home folder. The only installed fonts are those put into its `.fonts`."""
    folder = tmp_path_factory.mktemp("home")
    fonts_conf = tmp_path_factory.mktemp("fontconfig") / "fonts.conf"
    cache = f"<cachedir>{fonts_conf.parent}</cachedir>"
    fonts_conf.write_text(f"<fontconfig><dir>{folder}/.fonts</dir>{cache}</fontconfig>")
    move_home(monkeypatch, folder)
    monkeypatch.setenv("FONTCONFIG_FILE", str(fonts_conf))
    monkeypatch.setenv("XDG_DATA_DIRS", str(folder / "share"))
    for name in _FOLDER_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    if not LINUX:  # where FONTCONFIG_FILE says nothing
        monkeypatch.setattr(builtin, "_system_folders", _font_folders)
    return folder


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """A busy machine must not pass for a slow drive."""
    monkeypatch.setattr(drives, "_PATIENCE_SECONDS", 10)


def _font_folders():
    own = "Library/Fonts" if sys.platform == "darwin" else "AppData/Local/Microsoft/Windows/Fonts"
    return [Path.home() / ".fonts", Path.home() / own]


@pytest.fixture(autouse=WINDOWS)
def fonts_key(monkeypatch):
    """A registry key in the place of the user's. The fonts that a test leaves on are turned off."""
    import winreg

    monkeypatch.setattr(windows, "_KEY", name := rf"Software\fonttag-tests-{os.getpid()}")
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, name) as key:
        yield key
        values = [winreg.EnumValue(key, at) for at in range(winreg.QueryInfoKey(key)[1])]
    for _, path, _ in values:
        windows.SYSTEM.unregister(Path(path))
    winreg.DeleteKey(winreg.HKEY_CURRENT_USER, name)


@pytest.fixture
def library(home):
    """The empty library that `cli` works on too."""
    return Library()


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs a command in this process: `cli("show", path, "--json").json`."""

    def call(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return Outcome(status, out.removeprefix("\ufeff") if WINDOWS else out, err)  # a CSV's mark

    return call


@pytest.fixture
def fonts(tmp_path):
    folder = tmp_path.resolve() / "fonts"
    folder.mkdir()
    return folder


@pytest.fixture
def quick(monkeypatch):
    """Scans run in this process, with arithmetic in the network's place, which spares seconds.

    Gives a list that grows by one for each face that the stand-in sees.
    """
    seen = []

    def predict(model, _threads, strips, _measures):
        seen.extend([model] * len(strips))
        card = read_card(model, "tags")
        ink = strips.mean(axis=(1, 2, 3))[:, None] + int(card.fingerprint, 16) % 7
        waves = np.abs(np.sin(ink * np.arange(1, len(card.tags) + 1))).astype(np.float32)
        of_letters = [tag.name not in ("symbols", "barcode", "redaction") for tag in card.tags]
        return waves * of_letters, waves / np.linalg.norm(waves, axis=1, keepdims=True)

    monkeypatch.setattr(pipeline, "predict", predict)
    monkeypatch.setattr(pipeline, "Workers", lambda *_: ThreadPoolExecutor(1))
    return seen


@pytest.fixture
def other_model(tmp_path):
    """A card with three tags and no network, for use with `quick`."""
    card = json.loads(read_card(shipped_model("tags"), "tags").to_json())
    card |= {"tags": [{"name": name} for name in ("sans", "bold", "spiky")], "retrieval": None}
    path = tmp_path / "other.pt"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("other/extra/card.json", json.dumps(card))
    return path
