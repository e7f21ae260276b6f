"""No output replaces an input or one of fonttag's own files, and each is whole."""

import os

import pytest
from PIL import Image

import fonttag
from fontmaker import make_font
from fonttag import UsageError
from fonttag.output.guard import check_output
from fonttag.paths import replacing

WRITERS = {
    "out.json": ["export", "-o"],
    "out.csv": ["export", "-o"],
    "out.html": ["suggest", "bold", "--all", "--sheet"],
    "out.png": ["similar", "Alpha", "--sheet"],
}
NAMINGS = pytest.mark.parametrize("link", [None, os.symlink, os.link])


@pytest.fixture(autouse=True)
def _scanned(library, fonts, quick):
    make_font(fonts / "a.ttf", "Alpha")
    make_font(fonts / "b.ttf", "Beta", stem=160)
    library.scan(fonts)
    library.label("Alpha", add="mine")


def assert_refused(cli, command, kept, link, alias, cause):
    before = kept.read_bytes()
    if link:
        link(kept, alias)
    outcome = cli(*command, alias if link else kept)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert kept.read_bytes() == before


@NAMINGS
def test_a_sheet_spares_the_pictures(cli, tmp_path, link):
    Image.new("L", (9, 9)).save(photo := tmp_path / "photo.png")
    command = ["identify", tmp_path / "other.png", photo, "--sheet"]
    assert_refused(cli, command, photo, link, tmp_path / "alias.png", "this command reads it")


@NAMINGS
def test_export_spares_the_copy_of_the_labels(cli, library, tmp_path, link):
    backup = library.home / "labels-backup.json"
    assert_refused(cli, ["export", "-o"], backup, link, tmp_path / "alias.json", "own files")


@pytest.mark.parametrize("name", WRITERS)
def test_the_model_is_spared(cli, other_model, tmp_path, name):
    *command, option = WRITERS[name]
    command += ["--model", other_model, option]
    assert_refused(cli, command, other_model, os.link, tmp_path / name, "this command reads it")


@pytest.mark.parametrize("name", WRITERS)
def test_a_font_is_spared(cli, fonts, tmp_path, name):
    assert_refused(cli, WRITERS[name], fonts / "b.ttf", os.symlink, tmp_path / name, "is a font")


def test_every_file_of_the_library_and_the_package_is_spared(library):
    stored = [path for path in library.home.rglob("*") if path.is_file()]
    assert len(stored) >= 3
    for path in [*stored, library.home / "words.txt", fonttag.__file__]:
        with pytest.raises(UsageError, match="own files"):
            check_output(path)
    assert check_output(library.home / "new.csv") == library.home / "new.csv"


@pytest.mark.parametrize("name", WRITERS)
def test_an_output_keeps_the_mode_and_the_link(cli, tmp_path, name):
    (real := tmp_path / f"real-{name}").touch(0o600)
    (tmp_path / name).symlink_to(real)
    assert cli(*WRITERS[name], tmp_path / name).status == 0
    assert (tmp_path / name).is_symlink()
    assert real.stat().st_size > 0
    assert real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_leaves_the_old_file(cli, tmp_path, monkeypatch, name):
    def fail(_file):
        raise OSError(28, "No space left on device")

    (folder := tmp_path / "out").mkdir()
    (folder / name).write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    outcome = cli(*WRITERS[name], folder / name)
    assert (outcome.status, "No space left" in outcome.err) == (1, True)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {name: "old"}


def test_a_folder_is_no_output(cli, tmp_path):
    (output := tmp_path / "taken.csv").mkdir()
    assert cli("export", "-o", output).err == f"error: cannot write {output}: it is not a file\n"


def test_a_failure_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as failure, replacing(tmp_path / "no/a.csv"):
        pass
    assert failure.value.filename == str(tmp_path / "no/a.csv")
