"""Changes on disk that leave no trace in a folder's time, or that another job saw first."""

import shutil

import pytest

from fontmaker import make_font
from fonttag import Library, UsageError
from fonttag.scanning import discovery

pytestmark = pytest.mark.usefixtures("quick")


@pytest.fixture(autouse=True)
def fine_clock(monkeypatch):
    monkeypatch.setattr(discovery, "_TICK_SECONDS", 0)


@pytest.fixture
def replaced(library, fonts):
    """A library whose collected font, Old, has been written over with New."""
    make_font(fonts / "a.ttf", "Old")
    make_font(fonts / "b.ttf", "Kept", stem=60)
    library.scan(fonts)
    library.collections.add("Job", "Old", "Kept")
    make_font(fonts / "a.ttf", "New", stem=200)
    return library


def found(library):
    return sorted(match.family for match in library.suggest("sans", all=True))


def test_a_hand_over_has_no_font_that_took_a_members_file(replaced, tmp_path):
    report = replaced.collections.export("Job", tmp_path / "out")
    assert (report.files, report.missing) == (["specimen.html", "Kept/b.ttf"], ["Old"])


def test_nor_is_that_font_activated(replaced, cli):
    outcome = cli("activate", "--collection", "Job", "--json")
    assert [each["names"] for each in outcome.json] == [["Kept Regular"]]
    assert "not in the library now: Old" in outcome.err


def test_an_export_names_what_the_files_hold_now(replaced, cli):
    assert [face["family"] for face in cli("export").json] == ["Kept", "New"]


def test_a_label_for_a_replaced_font_is_refused_and_not_stored(replaced):
    with pytest.raises(UsageError, match="Old"):
        replaced.label("Old", add="mine")
    assert [lost.labels for lost in replaced.lost_labels()] == [{}]


@pytest.mark.parametrize("linked", ["", "b.ttf"])
def test_a_link_whose_target_comes_goes_and_returns(library, fonts, tmp_path, linked):
    drive = tmp_path / "drive"
    make_font(fonts / "a.ttf", "Here")
    (fonts / "link").symlink_to(drive / linked)
    library.scan(fonts)
    for _ in range(2):
        make_font(drive / "b.ttf", "Linked", stem=120)
        assert found(library) == ["Here", "Linked"]
        shutil.rmtree(drive)
        assert found(library) == ["Here"]


def test_a_broken_link_that_turns_out_to_be_no_font(library, fonts, tmp_path, caplog):
    make_font(fonts / "a.ttf", "Here")
    (fonts / "notes").symlink_to(tmp_path / "notes")
    library.scan(fonts)
    (tmp_path / "notes").write_text("milk")
    assert (found(library), caplog.text) == (["Here"], "")


def test_a_search_does_not_forget_a_remembered_file(library, fonts):
    library.scan(make_font(fonts / "a.ttf", "Single"))
    library.label("Single", add="mine")
    (fonts / "a.ttf").unlink()
    assert library.faces() == []
    make_font(fonts / "a.ttf", "Single")
    library.scan()
    assert [face.labels for face in library.faces()] == [{"mine": True}]


def test_a_scan_does_forget_it(library, fonts):
    library.scan(make_font(fonts / "a.ttf", "Single"))
    (fonts / "a.ttf").unlink()
    assert library.faces() == []
    assert library.scan().away == []
    make_font(fonts / "a.ttf", "Single")
    assert library.scan().added == 0


def test_a_search_names_a_folder_that_it_can_no_longer_read(library, fonts, monkeypatch, caplog):
    def refuse(folder, found):
        raise PermissionError(13, "Permission denied")

    make_font(fonts / "a.ttf", "Here")
    library.scan(fonts)
    fonts.chmod(0o700)
    (fonts / "new").mkdir()
    monkeypatch.setattr(discovery, "_local_entries", refuse)
    library.catalog()
    assert caplog.messages == [f"skipped {fonts}: the folder cannot be read: Permission denied"]


@pytest.mark.parametrize("first", ["a dry run", "another model"])
def test_hosts_hear_of_a_change_that_another_job_found(cli, home, other_model, first):
    (home / ".config/font-manager").mkdir(parents=True)
    host = home / ".config/font-manager/Collections.json"
    make_font(home / ".fonts/a.ttf", "Stays")
    make_font(home / ".fonts/b.ttf", "Goes", stem=120)
    cli("sync", "font-manager")
    (home / ".fonts/b.ttf").unlink()
    if first == "a dry run":
        cli("sync", "font-manager", "--dry-run")
    else:
        Library(model=other_model).catalog()
    assert "Goes" in host.read_text()
    cli("suggest", "sans")
    assert "Goes" not in host.read_text()


@pytest.mark.parametrize(
    "name",
    [
        "fonttag/activated.json",
        ".config/fonttag-sync.json",
        ".config/inkscape/extensions/fonttag-find-font/origin.json",
    ],
)
def test_an_export_takes_the_place_of_no_plugins_record(cli, home, name):
    (home / name).parent.mkdir(parents=True)
    assert "fonttag's own files" in cli("export", "-o", home / name).err
    assert not (home / name).exists()
