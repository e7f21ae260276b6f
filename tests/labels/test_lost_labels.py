"""Labels whose font has gone follow a sure match, and can be handed to any other."""

import pytest

from fontmaker import make_font, make_variable_font

pytestmark = pytest.mark.usefixtures("quick")


def labels(library):
    return {face.name: dict(face.labels) for face in library.faces() if face.labels}


@pytest.fixture
def gone(library, fonts):
    """A labelled font whose file has been deleted since the last scan."""
    path = make_font(fonts / "mine.ttf", "Mine")
    make_font(fonts / "other.ttf", "Other", stem=150)
    library.scan(fonts)
    library.label(path, add="wedding", remove="sans")
    path.unlink()
    return {"wedding": True, "sans": False}


@pytest.mark.parametrize("scan_between", [False, True])
@pytest.mark.parametrize(
    ("name", "newer"),
    [
        ("mine.ttf", {"family": "Mine", "version": 2, "stem": 200, "width": 800}),
        ("mine.ttf", {"family": "Renamed"}),
        ("mine-2.otf", {"family": "Mine", "version": 2, "stem": 100}),
        ("mine-3.otf", {"family": "Mine 3"}),
        ("pro.otf", {"family": "Mine Pro", "version": 2, "stem": 90}),
        ("renamed.otf", {"family": "Renamed", "version": 2}),
    ],
)
def test_labels_follow_an_update(library, fonts, gone, scan_between, name, newer):
    if scan_between:
        assert [each.name for each in library.scan(fonts).lost] == ["Mine Regular"]
    make_font(fonts / name, **newer)
    assert library.scan(fonts).lost == library.lost_labels() == []
    assert labels(library) == {f"{newer['family']} Regular": gone}


@pytest.mark.parametrize(
    "newer",
    [
        [{"family": "Mine", "stem": 120}],
        [{"family": "Mine", "version": 2, "stem": 200, "width": 900}],
        [{"family": "Mine", "style": "Medium", "version": 2, "stem": 100}],
        [{"family": "Mine Thai"}],
        [{"family": "Mine Thai", "version": 2}, {"family": "Mine Lao"}],
        [{"family": "Mine 3"}, {"family": "Mine Pro"}],
    ],
)
def test_an_unsure_match_is_reported_once(cli, library, fonts, gone, newer):
    for number, options in enumerate(newer):
        make_font(fonts / f"{number}.ttf", **options)
    assert "the labels of Mine Regular have lost their font" in cli("scan", fonts).err
    assert labels(library) == {}
    make_font(fonts / "unrelated.ttf", "Unrelated", stem=30)
    assert cli("scan", fonts, "--json").json["lost"] == []


def test_a_search_that_finds_the_font_gone_says_so(cli, gone):
    assert "the labels of Mine Regular have lost their font" in cli("suggest", "bold").err


def test_a_font_that_was_already_there_is_no_update(library, fonts, gone):
    make_font(fonts / "mine.ttf", "Mine")
    make_font(fonts / "pro.ttf", "Mine Pro")
    library.scan(fonts)
    (fonts / "mine.ttf").unlink()
    assert [each.labels for each in library.scan(fonts).lost] == [gone]
    assert labels(library) == {}


def test_listing_and_handing_over(cli, library, fonts, gone):
    library.scan(fonts)
    library.label("other", add="sans")
    [lost] = cli("label", "--lost", "--json").json
    assert cli("label", "--lost").out == f"{lost['number']}  Mine Regular: not sans, wedding\n"
    assert cli("label", "other", "--from", "MINE").out == "Other Regular: sans, wedding\n"
    assert library.lost_labels() == []
    make_font(fonts / "back.ttf", "Mine")
    library.scan(fonts)
    assert labels(library)["Mine Regular"] == gone


def test_each_style_takes_its_own_labels(library, fonts):
    library.scan(old := make_variable_font(fonts / "old.ttf", "Old"))
    library.label("old", add="all")
    library.label("old bold", add="poster")
    old.unlink()
    make_font(fonts / "a.ttf", "New", "Bold", stem=190)
    make_font(fonts / "b.ttf", "New", "Regular", stem=110)
    library.scan(fonts)
    faces = library.hand_over_labels("old", "new")
    assert {f.style: set(f.labels) for f in faces} == {
        "Regular": {"all"},
        "Bold": {"all", "poster"},
    }
    assert [each.name for each in library.lost_labels()] == ["Old Thin"]


def test_lost_namesakes_are_chosen_by_number(cli, library, fonts, gone):
    library.label(twin := make_font(fonts / "twin.ttf", "Mine", stem=120), add="twin")
    twin.unlink()
    [_, second] = library.lost_labels()
    assert "choose by number" in cli("label", "other", "--from", "mine").err
    assert library.hand_over_labels(second.number, "other")[0].labels == {"twin": True}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a font"),
        (["other", "--lost"], "goes alone"),
        (["other", "--from", "mine", "--add", "x"], "does not go with"),
        (["other", "--from", "nobody"], "no lost labels"),
    ],
)
def test_a_wrong_call_changes_nothing(cli, library, fonts, gone, arguments, message):
    library.scan(fonts)
    outcome = cli("label", *arguments)
    assert (outcome.status, message in outcome.err, labels(library)) == (2, True, {})
