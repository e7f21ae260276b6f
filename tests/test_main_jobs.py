"""A user's first hour, with real commands and models. `.ci/run` also runs it under Wine.

The folders and fonts have names that no Windows code page holds, and all output is redirected.
"""

import json
import os
import shutil
import subprocess
import sys

import pytest

from fontmaker import make_font
from fonttag_cli import shell
from systems import move_home

FAMILY = "Zoë Ж 太郎"


@pytest.fixture
def home(home, monkeypatch):
    (folder := home / FAMILY).mkdir()
    move_home(monkeypatch, folder)
    return folder


def fonttag(*arguments):
    command = [sys.executable, "-m", "fonttag_cli", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode("utf-8-sig")


def test_scan_label_search_export_and_identify(home):
    make_font(home / "fonts/太郎.ttf", FAMILY, stem=40)
    assert fonttag("scan", "~/fonts").startswith("1 face added")
    fonttag("label", FAMILY, "--add", "été", "--remove", "symbols,barcode,redaction")
    assert FAMILY in fonttag("suggest", "été", "--text", "Hamburg", "--sheet", "~/sheet.png")

    (home / "out.csv").write_text(fonttag("export", "--format", "csv"), "utf-16")  # as PowerShell
    shutil.rmtree(home / "fonttag")
    fonttag("import", home / "out.csv")
    fonttag("scan", home / "fonts")
    [face] = json.loads(fonttag("show", FAMILY, "--json"))
    assert face["labels"]["été"] is True

    def identified():
        [found] = json.loads(fonttag("identify", home / "sheet.png", "--json"))
        return {match["family"] for match in found["matches"]}

    assert identified() == {FAMILY}
    make_font(home / "fonts/later.ttf", "Later", stem=60)  # the picture index has to grow
    assert identified() == {FAMILY, "Later"}


@pytest.mark.usefixtures("quick")
def test_what_a_windows_shell_leaves_unexpanded(cli, library, home, monkeypatch):
    monkeypatch.setattr(shell, "_IS_LEFT_TO_US", True)
    for name in ("A[wght].ttf", "b.ttf", "c.otf"):
        make_font(home / "[new]" / name, name[0])
    assert cli("scan", "~/[new]/*.ttf", "--json").json["added"] == 2
    assert cli("scan", "--forget", "~/[new]/?.ttf", "--json").json["removed"] == 1
    assert cli("export", "-o", "~/out.json").status == cli("import", "~/out.json").status == 0
    assert cli("collection", "add", "Job", "~/[new]/A*").status == 0
    assert f"{os.sep}*.woff does not exist" in cli("scan", "~/[new]/*.woff").err
