"""A label follows its font, and no other."""

import shutil

import pytest

from fontmaker import make_font, make_variable_font
from fonttag import Library, UsageError

pytestmark = pytest.mark.usefixtures("quick")


def labels(library):
    return {face.path.name: dict(face.labels) for face in library.faces() if face.labels}


@pytest.fixture
def mine(library, fonts):
    path = make_font(fonts / "mine.ttf", "Mine")
    make_font(fonts / "other.ttf", "Other")
    library.scan(fonts)
    library.label(path, add="wedding")
    return path


def test_a_correction_outranks_the_model(library, mine):
    [before] = library.show("mine")
    had = before.own_tags[1]
    [after] = library.label("MINE regular", add=["Art Deco, hanukkah"], remove=had)
    assert (after.tags[had], after.tags["art-deco"], after.tags["wedding"]) == (0, 1, 1)
    assert after.own_tags[:3] == ("art-deco", "hanukkah", "wedding")
    assert had not in after.own_tags
    assert library.label(mine, reset=had)[0].tags[had] == before.tags[had]


def test_another_spelling_of_a_tag_is_that_tag(library, mine, tmp_path):
    assert library.label("Other", add="Black Letter")[0].labels == {"blackletter": True}
    (tmp_path / "labels.csv").write_text("family,removed\nMine,artdeco\n")
    library.import_labels(tmp_path / "labels.csv")
    assert library.show(mine)[0].labels == {"art-deco": False, "wedding": True}


@pytest.mark.parametrize(("how", "left"), [("remove", {"wedding": False}), ("reset", {})])
def test_an_own_tag_ends_with_its_last_font_but_corrections_stay(library, mine, how, left):
    library.label("Other", remove="wedding")
    assert library.label(mine, **{how: "wedding"})[0].labels == left
    assert library.catalog().user_tags == []
    assert library.show("Other")[0].labels == {"wedding": False}


def test_a_family_means_all_its_styles(library, fonts):
    library.scan(make_variable_font(fonts / "v.ttf", "Vari"))
    assert len(library.label("vari", add="a")) == 3
    library.label("vari bold", add="b")
    assert [face.style for face in library.faces() if "b" in face.labels] == ["Bold"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a tag"),
        (["--add", "a", "--remove", "A"], "both"),
        (["--remove", "itallic"], "did you mean italic"),
        (["--add", "x" * 65], "at most 64"),
        (["--add", "\x1b"], "cannot be a tag"),
    ],
)
def test_a_wrong_call_changes_nothing(cli, library, mine, arguments, message):
    outcome = cli("label", mine, *arguments)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert message in outcome.err
    assert labels(library) == {"mine.ttf": {"wedding": True}}


def test_through_a_move_and_a_rename_without_the_network(library, mine, quick):
    moved = mine.parent.parent / "elsewhere"
    moved.mkdir()
    mine.rename(moved / "renamed.ttf")
    quick.clear()
    library.scan(moved)
    assert labels(library) == {"renamed.ttf": {"wedding": True}}
    assert library.show("mine")[0].paths == (moved / "renamed.ttf",)
    assert quick == []


def test_through_a_move_with_scans_between(library, mine, fonts):
    content = mine.read_bytes()
    mine.unlink()
    assert library.scan(fonts).removed == 1
    (fonts / "back.ttf").write_bytes(content)
    library.scan(fonts)
    assert labels(library) == {"back.ttf": {"wedding": True}}


@pytest.mark.parametrize(
    ("name", "newer"),
    [
        ("mine-2.otf", {"family": "Mine", "version": 2, "stem": 82, "x_height": 504}),
        ("mine.ttf", {"family": "Mine", "version": 2, "stem": 200, "width": 800}),
        ("mine.ttf", {"family": "Mine", "stem": 95}),
        ("mine.ttf", {"family": "Mine 3"}),
    ],
)
def test_through_a_newer_version(library, mine, fonts, name, newer):
    mine.unlink()
    make_font(fonts / name, **newer)
    library.scan(fonts)
    assert labels(library) == {name: {"wedding": True}}


def test_through_a_scan_of_the_half_written_file(library, mine, fonts):
    mine.write_bytes(b"")
    library.scan(fonts)
    assert labels(library) == {}
    make_font(mine, "Mine", version=2, stem=200)
    library.scan(fonts)
    assert labels(library) == {"mine.ttf": {"wedding": True}}


def test_not_to_another_font_that_takes_the_file(library, mine, fonts):
    make_font(mine, "Stranger", stem=150)
    library.label(mine, add="new")
    assert labels(library) == {"mine.ttf": {"new": True}}


def test_through_a_drive_that_is_away(library, mine, fonts, quick):
    before = library.faces()
    away = fonts.rename(fonts.with_name("unplugged"))
    assert library.faces() == []
    report = library.scan()
    assert (report.removed, report.away) == (0, [fonts])
    away.rename(fonts)
    quick.clear()
    assert library.faces() == before
    assert (library.scan().unchanged, quick) == (2, [])


def test_through_a_mount_point_that_is_left_empty(library, fonts, monkeypatch):
    monkeypatch.setattr("os.path.ismount", lambda path: path == str(fonts))
    make_font(fonts / "a.ttf")
    library.scan(fonts)
    away = fonts.rename(fonts.with_name("unplugged"))
    fonts.mkdir()
    assert (library.scan().away, library.faces()) == ([fonts], [])
    fonts.rmdir()
    away.rename(fonts)
    assert len(library.faces()) == 1


def test_through_forgetting(library, mine, fonts):
    assert library.forget(fonts).removed == 2
    assert (library.scan().added, library.faces()) == (0, [])
    library.scan(fonts)
    assert labels(library) == {"mine.ttf": {"wedding": True}}


def test_through_a_new_model(library, mine, other_model, quick):
    before, calls = library.faces(), []
    other = Library(model=other_model, progress=lambda *call: calls.append(call))
    assert set(other.faces()[0].tags) == {"sans", "bold", "spiky", "wedding"}
    assert other.catalog().embeddings.shape == (2, 3)
    assert (calls[0], calls[-1]) == ((0, 2), (2, 2))
    quick.clear()
    assert (library.faces(), quick) == (before, [])


def test_to_a_file_outside_the_library(library, mine, tmp_path):
    copy = shutil.copy(mine, tmp_path / "copy.ttf")
    [face] = library.show(copy)
    assert (face.path.name, face.labels) == ("copy.ttf", {"wedding": True})
    assert library.show("mine")[0].paths == (mine,)


@pytest.mark.parametrize("family", ["Untitled", ""])
def test_namesakes_stay_apart(library, fonts, family):
    first = make_font(fonts / "a/font.ttf", family)
    make_font(fonts / "b/font.ttf", family, stem=100)
    make_font(fonts / "c/font.ttf", family, width=700, version=2)
    library.scan(fonts)
    library.label(first, add="x")
    assert [face.path for face in library.faces() if face.labels] == [first]
    assert len(set(library.catalog().family_numbers)) == 3
    with pytest.raises(UsageError, match=r"different fonts .* choose among .*b.font\.ttf"):
        library.label(family or "font", add="y")
    first.rename(fonts / "b/moved.ttf")
    library.scan(fonts)
    assert labels(library) == {"moved.ttf": {"x": True}}


def test_two_names_for_the_same_letters_stay_apart(library, mine):
    assert [face.family for face in library.faces()] == ["Mine", "Other"]
    assert library.show("other")[0].labels == {}
