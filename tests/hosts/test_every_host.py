"""The rules that hold for all hosts."""

import ctypes
import errno
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import hostfiles
from fonttag import Library
from hostfiles import (
    CharacterMap,
    FontBook,
    Fontconfig,
    FontManager,
    Fontmatrix,
    Gimp,
    Inkscape,
    Typeface,
    Xattr,
)
from systems import WINDOWS

pytestmark = pytest.mark.any_system


def on(*kinds):
    return pytest.mark.parametrize("host", kinds, indirect=True, ids=lambda kind: kind.name)


@pytest.fixture
def host(request, home, every_system):
    if request.param in (FontManager, Fontconfig, Xattr) and not hostfiles.FONTCONFIG:
        pytest.skip("needs Linux's fontconfig")
    files = request.param(home)
    files.seed()
    if request.param in (FontBook, Typeface, CharacterMap) or not hostfiles.FONTCONFIG:
        Library().forget(home / "Downloads")  # they also get what is not installed
    return files


@on(*hostfiles.ALL)
def test_dry_run_then_sync_twice_then_remove(host, cli, home):
    before = host.snapshot()
    shown = cli("sync", host.name, "--dry-run").out
    assert "would write" in shown
    assert "+ wedding: " in shown
    assert host.snapshot() == before
    assert not (home / "fonttag/sync").exists()

    assert "wrote" in cli("sync", host.name).out
    assert host.tagged("wedding") == [host.font("alpha.ttf")]
    synced, written = host.snapshot(), host.place.stat().st_mtime_ns

    assert "up to date" in cli("sync", host.name).out
    assert "- wedding: " in cli("sync", host.name, "--remove", "--dry-run").out
    assert (host.snapshot(), host.place.stat().st_mtime_ns) == (synced, written)

    assert "removed" in cli("sync", host.name, "--remove").out
    assert host.snapshot() == before
    cli("label", "Gamma", "--add", "wedding")
    assert host.snapshot() == before


@on(*hostfiles.ALL)
def test_stays_current_after_labels_and_scans(host, cli, fonts):
    cli("sync", host.name)
    cli("label", fonts / "beta.ttf", "--add", "wedding")
    cli("label", fonts / "alpha.ttf", "--remove", "wedding")
    assert host.tagged("wedding") == [host.font("beta.ttf")]
    (fonts / "beta.ttf").unlink()
    assert cli("scan", fonts).status == 0
    assert host.tagged("wedding") == []


@on(*hostfiles.ALL)
def test_what_the_user_adds_in_the_host_is_theirs_for_good(host, cli, fonts):
    cli("sync", host.name)
    host.add("wedding", "beta.ttf")
    cli("label", fonts / "beta.ttf", "--add", "wedding")
    assert host.tagged("wedding").count(host.font("beta.ttf")) == 1
    cli("label", fonts / "beta.ttf", "--remove", "wedding")
    for flags in ["--remove"], [], ["--remove"]:
        assert cli("sync", host.name, *flags).status == 0
    assert host.tagged("wedding") == [host.font("beta.ttf")]


@on(FontManager, Inkscape, Fontconfig, Xattr, FontBook, Typeface, CharacterMap)
def test_a_new_library_clears_what_a_lost_one_wrote(host, cli, home):
    before = host.snapshot()
    cli("sync", host.name)
    shutil.rmtree(home / "fonttag/sync")
    cli("sync", host.name, "--remove")
    assert host.snapshot() == before


@on(FontManager, Inkscape, Fontconfig, Xattr, FontBook, Typeface, CharacterMap)
def test_a_new_library_takes_over_from_a_deleted_one(host, cli, home, monkeypatch):
    cli("sync", host.name)
    monkeypatch.setenv("FONTTAG_HOME", str((home / "fonttag").rename(home / "new")))
    shutil.rmtree(home / "new/sync")
    cli("label", "Alpha Regular", "--reset", "wedding")
    cli("label", home / ".fonts/beta.ttf", "--add", "wedding")
    cli("sync", host.name)
    assert host.tagged("wedding") == [host.font("beta.ttf")]


@on(*hostfiles.ALL)
def test_two_libraries_leave_each_others_tags(host, cli, home, fonts, monkeypatch):
    def in_library(name, *arguments):
        monkeypatch.setenv("FONTTAG_HOME", str(home / name))
        assert cli(*arguments).status == 0
        return set(host.tagged("wedding"))

    alpha, beta, before = host.font("alpha.ttf"), host.font("beta.ttf"), host.snapshot()
    shutil.copytree(home / "fonttag", home / "second")
    cli("sync", host.name)
    in_library("second", "label", "Alpha Regular", "--reset", "wedding")
    in_library("second", "label", fonts / "beta.ttf", "--add", "wedding")
    assert in_library("second", "sync", host.name, "--remove") == {alpha}
    assert in_library("second", "sync", host.name) == {alpha, beta}
    assert in_library("second", "sync", host.name) == {alpha, beta}
    assert in_library("fonttag", "sync", host.name) == {alpha, beta}
    assert in_library("fonttag", "sync", host.name, "--remove") == {beta}
    monkeypatch.setenv("FONTTAG_HOME", str(home / "second"))
    cli("sync", host.name, "--remove")
    assert host.snapshot() == before


@on(FontManager, Fontmatrix, Gimp, Typeface, CharacterMap)
def test_backs_up_before_the_first_write_only(host, cli, home):
    original = host.place.read_bytes()
    [first] = cli("sync", host.name, "--json").json
    cli("label", "Gamma", "--add", "later")
    cli("sync", host.name, "--remove")
    assert list(home.glob(f"fonttag/sync/backups/*/{host.place.name}")) == [Path(first["backup"])]
    assert Path(first["backup"]).read_bytes() == original


@on(FontManager, Fontconfig, Fontmatrix, Gimp, Typeface, CharacterMap)
@pytest.mark.parametrize(
    "content", [b"", b'{"entries": {"a"', b"<other/>", b'{"a": 1}', b"[1]", b"\xff\xfe\xfd" * 50]
)
def test_leaves_alone_a_file_that_makes_no_sense(host, cli, content):
    host.place.write_bytes(content)
    outcome = cli("sync", host.name)
    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert "left alone" in outcome.err
    assert host.place.read_bytes() == content


@on(FontManager, Fontmatrix, Gimp, FontBook, CharacterMap)
def test_refuses_while_the_host_runs_and_catches_up_later(host, cli, fonts, tmp_path):
    if WINDOWS and (host.name == "font-book" or hasattr(ctypes.CDLL("ntdll"), "wine_get_version")):
        pytest.skip("Windows has no Font Book, and Wine cannot tell a process's name")
    cli("sync", host.name)
    before = host.snapshot()
    name = {"font-book": "Font Book", "character-map": "CharacterMap.exe"}.get(host.name, host.name)
    name = f"{name.removesuffix('.exe')}.exe" if WINDOWS else name
    program = shutil.copy(shutil.which("cmd" if WINDOWS else "cat"), tmp_path / name)
    with subprocess.Popen([program], stdin=subprocess.PIPE) as running:
        labelled = cli("label", fonts / "beta.ttf", "--add", "wedding")
        assert labelled.status == 0
        assert f"{host.name} was not updated" in labelled.err
        for flags in [], ["--remove"]:
            refused = cli("sync", host.name, *flags)
            assert refused.status == 1
            assert f"process {running.pid}" in refused.err
        assert cli("sync", host.name, "--dry-run").status == 0
    assert host.snapshot() == before
    cli("scan", fonts)
    assert host.font("beta.ttf") in host.tagged("wedding")


@on(FontManager, Gimp)
def test_a_full_disk_leaves_the_file_whole(host, cli, monkeypatch):
    before, files, fsync = host.place.read_bytes(), set(host.place.parent.iterdir()), os.fsync

    def fail_beside_the_host(descriptor):
        if set(host.place.parent.iterdir()) != files:
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", fail_beside_the_host)
    assert "No space left" in cli("sync", host.name).err
    assert (host.place.read_bytes(), set(host.place.parent.iterdir())) == (before, files)


@on(FontManager, Gimp)
def test_a_linked_private_file_stays_so(host, cli, home):
    dotfile = host.place.rename(home / "dotfile")
    dotfile.chmod(0o600)
    host.place.symlink_to(dotfile)
    cli("sync", host.name)
    assert host.place.is_symlink()
    assert dotfile.stat().st_mode & 0o777 == 0o600
    assert host.tagged("wedding")


@on(Fontmatrix, Gimp)
def test_a_host_that_comes_to_know_a_font_gets_its_tags_at_the_next_scan(host, cli, fonts):
    cli("sync", host.name)
    host.place.unlink()
    host.seed()
    cli("scan", fonts)
    assert host.tagged("wedding") == [host.font("alpha.ttf")]
