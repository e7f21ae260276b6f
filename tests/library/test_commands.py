import threading

import pytest

import fonttag
from fontmaker import make_font, make_variable_font
from fonttag.catalog.catalog import Catalog

pytestmark = pytest.mark.usefixtures("quick")


@pytest.fixture
def scanned(library, fonts):
    make_font(fonts / "a.ttf", "Test Sans", features="feature smcp {sub uni0061 by uni0041;} smcp;")
    make_variable_font(fonts / "sub/v.ttf", "Test Serif", width=700)
    library.scan(fonts)


def counts(outcome):
    return [outcome.json[name] for name in ("added", "unchanged", "removed")]


def test_a_rescan_touches_only_what_changed(cli, fonts, quick):
    first, second = make_font(fonts / "a.ttf"), make_variable_font(fonts / "v.ttf", width=700)
    assert counts(cli("scan", fonts, "--json")) == [4, 0, 0]
    assert counts(cli("scan", "--json")) == [0, 4, 0]
    make_font(first, stem=120)
    assert counts(cli("scan", fonts, "--json")) == [1, 3, 0]
    assert len(quick) == 5
    first.unlink()
    second.unlink()
    assert cli("scan").out == "0 faces added, 0 unchanged, 4 removed.\n"


def test_without_a_path_the_installed_fonts_are_scanned(cli, home, fonts):
    cli("scan", fonts)
    make_font(fonts / "a.ttf", "Remembered")
    make_font(home / ".fonts/b.ttf", "Installed")
    assert counts(cli("scan", "--json")) == [2, 0, 0]


def test_a_named_file_that_is_no_font_is_reported_once(library, fonts):
    (licence := fonts / "OFL.txt").write_text("text")
    assert [each.reason for each in library.scan(licence).skipped] == ["it is not a font"]
    assert library.scan().skipped == []


def test_a_drive_pulled_out_during_a_scan_is_read_when_it_returns(library, fonts):
    make_font(fonts / "a.ttf")
    away = fonts.with_name("unplugged")
    report = library.scan(fonts, progress=lambda done, _: done or fonts.rename(away))
    assert len(report.skipped) == 1
    away.rename(fonts)
    assert library.scan(fonts).added == 1


def test_forgetting_part_of_a_folder_says_that_it_will_return(cli, scanned, fonts):
    outcome = cli("scan", "--forget", fonts / "sub")
    assert (outcome.out, "remembered folder" in outcome.err) == ("Forgot 3 faces.\n", True)


@pytest.mark.parametrize(
    ("font", "styles"),
    [
        ("test serif", ["Thin", "Regular", "Bold"]),
        ("TEST-SERIF bold", ["Bold"]),
        ("Test Serif Regular", ["Regular"]),
        ("TestSans-Regular", ["Regular"]),
    ],
)
def test_show_finds_a_font_by_name(cli, scanned, font, styles):
    assert [face["style"] for face in cli("show", *font.split(), "--json").json] == styles


def test_show_and_tags_fit_80_columns(cli, scanned):
    shown = cli("show", "test serif").out.splitlines()
    assert shown[0] == "Test Serif Regular"
    assert all(len(line) <= 80 for line in shown if "v.ttf" not in line)
    assert all(len(line) <= 80 for line in cli("tags").out.splitlines())


def test_tags_counts_what_faces_show(cli, library, scanned):
    library.label("test sans", add="mine")
    own = [tag for face in library.faces() for tag in face.own_tags]
    listed = {tag["name"]: tag["count"] for tag in cli("tags", "--json").json}
    assert listed == {tag: own.count(tag) for tag in [*library.catalog().tags, "mine"]}


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        (["scan", "no/such"], 2, "does not exist"),
        (["scan", ""], 2, "empty"),
        (["scan", "--forget", "no/such"], 2, "is not in the library"),
        (["show", "no/such.ttf"], 2, "does not exist"),
        (["show", "test"], 2, "could be Test Sans, Test Serif"),
        (["show", "tset sans"], 2, "did you mean Test Sans"),
        (["show", "x" * 5000], 2, "no font"),
        (["show", __file__], 1, "not a font"),
        (["import", "no/such.csv"], 2, "cannot read"),
        (["tags", "--model", "no/such.pt"], 1, "cannot read the model"),
        (["scan", "--model", __file__], 1, "not a fonttag model"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_one_line(cli, scanned, command, status, message):
    outcome = cli(*command)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (status, "", 1)
    assert message in outcome.err


def test_an_empty_library_says_so(cli):
    outcome = cli("show", "anything")
    assert (outcome.status, "is empty" in outcome.err) == (1, True)


def test_version(cli):
    assert cli("--version").out == f"fonttag {fonttag.__version__}\n"


def test_a_saved_catalog_answers_alike(library, scanned, fonts, tmp_path):
    library.label("test sans", add="mine")
    library.catalog().save(tmp_path / "catalog")
    catalog = Catalog.load(tmp_path / "catalog")
    assert catalog.faces(range(4)) == library.faces()
    assert catalog.has_feature("smcp").tolist() == [True, False, False, False]
    assert catalog.under(fonts / "sub").tolist() == catalog.variable.tolist()
    assert not catalog.under(fonts / "su").any()


def test_watching_tags_fonts_as_they_come_and_go(library, fonts):
    stop = threading.Event()
    (deadline := threading.Timer(60, stop.set)).start()
    try:
        reports = library.watch(fonts, stop=stop)
        assert next(reports).added == 0
        path = make_font(fonts / "new/a.ttf")
        assert next(reports).added == 1
        path.unlink()
        assert next(reports).removed == 1
        stop.set()
        assert list(reports) == []
    finally:
        deadline.cancel()
