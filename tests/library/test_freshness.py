"""A search brings the library up to date by itself."""

import os
import shutil
import threading
from pathlib import Path

import pytest

from fontmaker import make_font
from fonttag import Library
from fonttag.scanning import discovery
from fonttag.scanning.lock import scan_lock
from fonttag.storage.database import Database

pytestmark = pytest.mark.usefixtures("quick")


@pytest.fixture(autouse=True)
def fine_clock(monkeypatch):
    """Else a folder that was written a moment before its scan is listed again anyway."""
    monkeypatch.setattr(discovery, "_TICK_SECONDS", 0)


def found(library):
    return sorted(match.family for match in library.suggest("sans", all=True))


@pytest.mark.parametrize("place", ["b.ttf", "sub/b.ttf", "sub/new/deeper/b.ttf"])
def test_a_new_font_in_a_remembered_folder(library, fonts, place):
    make_font(fonts / "sub/a.ttf", "Old")
    library.scan(fonts)
    make_font(fonts / place, "New", stem=120)
    assert found(library) == ["New", "Old"]


def test_a_change_in_a_folder_without_fonts_needs_no_list_of_files(library, fonts, monkeypatch):
    make_font(fonts / "a.ttf", "Old")
    (fonts / "notes").mkdir()
    library.scan(fonts)
    (fonts / "notes/later").mkdir()
    with monkeypatch.context() as patch:
        patch.delattr("fonttag.storage.files.known_files")
        assert found(library) == ["Old"]
    make_font(fonts / "notes/later/b.ttf", "New", stem=120)
    assert found(library) == ["New", "Old"]


def test_a_newly_installed_font(cli, home, fonts):
    make_font(fonts / "a.ttf", "Old")
    cli("scan", fonts)
    cli("scan")
    make_font(home / ".fonts/maker/b.ttf", "New", stem=120)
    outcome = cli("suggest", "sans", "--all", "--json")
    assert sorted(face["family"] for face in outcome.json) == ["New", "Old"]
    assert "installed fonts" not in outcome.err


@pytest.mark.skipif(not shutil.which("fc-conflist"), reason="needs fontconfig")
def test_fontconfigs_xdg_prefix_takes_in_the_shared_folders(library, home):
    settings = '<fontconfig><dir prefix="xdg">fonts</dir></fontconfig>'
    Path(os.environ["FONTCONFIG_FILE"]).write_text(settings)
    make_font(home / ".local/share/fonts/a.ttf", "Own")
    make_font(home / "share/fonts/b.ttf", "Shared", stem=120)
    assert found(library) == ["Own", "Shared"]


@pytest.mark.skipif(not shutil.which("fc-conflist"), reason="needs fontconfig")
def test_a_folder_that_fontconfig_is_told_of_later(library, fonts, home):
    settings = home / "conf.d"
    settings.mkdir()
    (settings / "10-own.conf").write_text("<fontconfig><dir>~/.fonts</dir></fontconfig>")
    include = f"<fontconfig><include>{settings}</include></fontconfig>"
    Path(os.environ["FONTCONFIG_FILE"]).write_text(include)
    make_font(home / ".fonts/a.ttf", "Old")
    make_font(fonts / "b.ttf", "New", stem=120)
    assert found(library) == ["Old"]
    (settings / "20-more.conf").write_text(f"<fontconfig><dir>{fonts}</dir></fontconfig>")
    assert found(library) == ["New", "Old"]


def test_a_library_of_folders_says_that_it_lacks_the_installed_fonts(cli, home, fonts):
    make_font(fonts / "a.ttf", "Given")
    cli("scan", fonts)
    make_font(home / ".fonts/b.ttf", "Installed", stem=120)
    outcome = cli("suggest", "sans", "--all", "--json")
    assert [face["family"] for face in outcome.json] == ["Given"]
    assert outcome.err.count("installed fonts are not in the library") == 1


def test_a_file_written_over_in_place(library, fonts):
    path = make_font(fonts / "a.ttf", "Old")
    library.scan(fonts)
    make_font(path, "Newer", stem=120)
    assert found(library) == ["Newer"]
    make_font(path, "Newest of all", stem=160)
    assert [face.family for face in library.show(fonts)] == ["Newest of all"]


def test_a_replaced_file_is_left_out_while_another_scan_runs(library, fonts):
    path = make_font(fonts / "a.ttf", "Old")
    make_font(fonts / "b.ttf", "Other", stem=40)
    library.scan(fonts)
    make_font(path, "Newer", stem=120)
    with scan_lock(Database(library.home)):
        assert found(library) == ["Other"]
    assert found(library) == ["Newer", "Other"]


def test_a_file_that_was_half_written(library, fonts, caplog):
    make_font(fonts / "a.ttf", "Old")
    library.scan(fonts)
    whole = make_font(path := fonts / "b.ttf", "New", stem=120).read_bytes()
    path.write_bytes(whole[:100])
    assert found(library) == found(library) == ["Old"]
    assert caplog.text.count(f"skipped {path}") == 1
    path.write_bytes(whole)
    assert found(library) == ["New", "Old"]


def test_moved_and_deleted_folders(library, fonts):
    make_font(fonts / "one/deep/a.ttf", "Moved")
    make_font(fonts / "two/b.ttf", "Deleted", stem=120)
    library.scan(fonts)
    (fonts / "one").rename(fonts / "three")
    shutil.rmtree(fonts / "two")
    assert [face.paths for face in library.faces()] == [(fonts / "three/deep/a.ttf",)]


def test_only_changed_folders_are_listed(library, fonts, monkeypatch):
    make_font(fonts / "one/a.ttf", "A")
    make_font(fonts / "two/b.ttf", "B", stem=120)
    library.scan(fonts)
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(path) or scandir(path))
    make_font(fonts / "c.ttf", "C", stem=40)
    make_font(fonts / "two/d.ttf", "D", stem=160)
    assert found(library) == ["A", "B", "C", "D"]
    assert str(fonts / "two") in listed
    assert str(fonts / "one") not in listed


def test_a_forgotten_folder_stays_forgotten(library, fonts):
    make_font(fonts / "one/a.ttf", "Kept")
    make_font(fonts / "two/b.ttf", "Forgotten", stem=120)
    library.scan(fonts / "one", fonts / "two")
    library.forget(fonts / "two")
    make_font(fonts / "two/c.ttf", "Later", stem=40)
    assert found(library) == ["Kept"]


def test_a_drive_that_goes_and_returns_with_more(library, fonts):
    make_font(fonts / "here/a.ttf", "Here")
    make_font(fonts / "drive/sub/b.ttf", "There", stem=120)
    library.scan(fonts / "here", fonts / "drive")
    (fonts / "drive").rename(fonts / "unplugged")
    assert found(library) == ["Here"]
    make_font(fonts / "unplugged/sub/c.ttf", "Added", stem=40)
    (fonts / "unplugged").rename(fonts / "drive")
    assert found(library) == ["Added", "Here", "There"]


def test_a_drive_that_hangs_holds_nothing_up(library, fonts, monkeypatch, caplog):
    make_font(fonts / "here/a.ttf", "Here")
    make_font(fonts / "drive/b.ttf", "There", stem=120)
    library.scan(fonts / "here", fonts / "drive")
    make_font(fonts / "here/c.ttf", "New", stem=40)
    answered = threading.Event()

    def hanging(call):
        def hang(path, **options):
            if str(path).startswith(str(fonts / "drive")):
                assert answered.wait(30)
            return call(path, **options)

        return hang

    monkeypatch.setattr("fonttag.scanning.drives._PATIENCE_SECONDS", 1)
    for name in ("stat", "scandir"):
        monkeypatch.setattr(os, name, hanging(getattr(os, name)))
    try:
        assert found(Library()) == ["Here", "New", "There"]
    finally:
        answered.set()
    assert f"{fonts / 'drive'} is slow to answer" in caplog.text


def test_watching_follows_a_folder_that_is_remembered_later(library, fonts):
    stop = threading.Event()
    (deadline := threading.Timer(60, stop.set)).start()

    def remember_then_add():
        Library().scan(fonts)
        make_font(fonts / "a.ttf")

    try:
        reports = library.watch(stop=stop)
        assert next(reports).added == 0
        threading.Timer(2, remember_then_add).start()
        assert next(reports).added == 1
    finally:
        deadline.cancel()
        stop.set()
