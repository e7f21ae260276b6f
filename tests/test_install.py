"""The wheel holds all of the source and nothing else, and works away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from fontmaker import make_font

ROOT = Path(__file__).parent.parent
INSTALLED_AS = {"fonttag": "fonttag", "models": "fonttag/models", "plugins": ""}
LEFT_OUT = ("benchmarks", "tests")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, so that a build neither litters the checkout nor uses what an earlier one left."""
    folder = tmp_path_factory.mktemp("source")
    litter = shutil.ignore_patterns("__pycache__", ".*")
    for name in (*INSTALLED_AS, *LEFT_OUT):
        shutil.copytree(ROOT / name, folder / name, ignore=litter)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def unpacked(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = f"from setuptools.build_meta import build_wheel; build_wheel({str(folder)!r})"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site-packages")
    return folder / "site-packages"


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def test_the_wheel_matches_the_source(source, unpacked):
    expected = {
        place / file for name, place in INSTALLED_AS.items() for file in files_in(source / name)
    }
    assert Path("fonttag/models/tags.pt") in expected
    packed = {file for file in files_in(unpacked) if not file.parts[0].endswith(".dist-info")}
    assert packed == expected


def test_the_wheel_scans_and_answers_elsewhere(unpacked, tmp_path):
    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(unpacked)}
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    model = python("-c", "from fonttag.card import shipped_model; print(shipped_model('tags'))")
    assert Path(model.strip()).is_relative_to(unpacked)
    make_font(tmp_path / "fonts/plain.ttf", "Plain")
    assert json.loads(python("-m", "fonttag_cli", "scan", "fonts", "--json"))["added"] == 1
    python("-m", "fonttag_cli", "label", "Plain", "--add", "mine", "--remove", "symbols")
    [face] = json.loads(python("-m", "fonttag_cli", "suggest", "mine", "--json"))
    assert face["family"] == "Plain"
