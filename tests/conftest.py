"""Fixtures for all tests. None of them touches the real home folder."""

import json
from dataclasses import dataclass

import pytest

from fonttag import Library
from fonttag_cli.application import run

_FOLDER_VARIABLES = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "INKSCAPE_PROFILE_DIR")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty home folder. The only installed fonts are those put into its `.fonts`."""
    folder = tmp_path_factory.mktemp("home")
    fonts_conf = tmp_path_factory.mktemp("fontconfig") / "fonts.conf"
    cache = f"<cachedir>{fonts_conf.parent}</cachedir>"
    fonts_conf.write_text(f"<fontconfig><dir>{folder}/.fonts</dir>{cache}</fontconfig>")
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("FONTTAG_HOME", str(folder / "fonttag"))
    monkeypatch.setenv("FONTCONFIG_FILE", str(fonts_conf))
    monkeypatch.setenv("XDG_DATA_DIRS", str(folder / "share"))
    for name in _FOLDER_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    return folder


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
        return Outcome(status, *capsys.readouterr())

    return call
