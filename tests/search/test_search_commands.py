"""`suggest` and `similar` from the command line, with the shipped model."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from rich.console import Console

from fontmaker import make_font
from fonttag import Library
from fonttag_cli import display, pictures
from fonttag_cli.completion import complete_families, complete_words

HOSTILE = "Evil [/b]\x1b[31m\nName"
FAMILIES = {"Alpha": 40, "Beta": 90, "Gamma": 160, HOSTILE: 120}


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    library = Library(folder / "home")
    library.scan(*(make_font(folder / f"{s}.ttf", name, stem=s) for name, s in FAMILIES.items()))
    for stem in FAMILIES.values():
        library.label(
            folder / f"{stem}.ttf", add=["sans"], remove=["symbols", "barcode", "redaction"]
        )
    return folder


@pytest.fixture
def filled(scanned, home, monkeypatch):
    monkeypatch.setenv("FONTTAG_HOME", str(scanned / "home"))
    return scanned


@pytest.fixture
def terminal(monkeypatch):
    console = Console(force_terminal=True, color_system="truecolor", width=80, _environ={})
    monkeypatch.setattr(display, "out", console)
    monkeypatch.setattr(pictures, "out", console)


def test_a_file_that_has_gone_is_no_answer(library, tmp_path):
    folder = tmp_path.resolve() / "fonts"
    gone, first, spare, kept = (
        make_font(folder / f"{file}.ttf", family, stem=stem)
        for file, family, stem in [("a", "A", 40), ("b", "B", 90), ("c", "B", 90), ("d", "D", 160)]
    )
    library.scan(folder)
    gone.unlink()
    first.unlink()
    results = library.suggest("sans", all=True)
    assert {match.path: match.paths for match in results} == {spare: (spare,), kept: (kept,)}
    assert [match.path for match in library.similar("D", all=True)] == [spare]


def test_json(cli, filled):
    faces = cli("suggest", "--tags", "bold sans", "--all", "--json").json
    assert {face["family"] for face in faces} == set(FAMILIES)
    assert faces[0].keys() >= {"family", "style", "path", "index", "axes", "tags", "score"}
    assert faces[-1]["tags"].keys() >= {"bold", "sans"}
    assert faces == cli("suggest", "bold", "sans", "--all", "--json").json


def test_minus_negates_and_the_reading_goes_to_stderr(cli, filled):
    outcome = cli("suggest", "sans", "-thin", "--all")
    assert outcome.err.startswith("Read as: sans + not thin")
    assert len(outcome.out.splitlines()) == len(FAMILIES)
    assert "\x1b" not in outcome.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["suggest"], "empty"),
        (["suggest", "serf"], "serif"),
        (["suggest", "bold", "--limt", "3"], "no option --limt"),
        (["suggest", "bold", "--sheet", "out.pdf"], ".html or .png"),
        (["suggest", "sans", "--pick", "9"], "no result 9"),
        (["suggest", "sans", "--json", "--snippet", "css"], "choose one"),
        (["similar", "Alpah"], "Alpha"),
    ],
)
def test_wrong_call(cli, filled, arguments, cause):
    outcome = cli(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err.splitlines()[-1]


def test_help(cli):
    assert all("--sheet" in cli(command, "-h").out for command in ("suggest", "similar"))


def test_empty_library_first_scans_the_installed_fonts(cli, home):
    make_font(home / ".fonts" / "a.ttf", "Installed")
    assert cli("suggest", "sans", "--all", "--json").json[0]["family"] == "Installed"


def test_pick_and_snippet(cli, filled):
    second = cli("suggest", "sans", "--json").json[1]
    assert cli("suggest", "sans", "--pick", 2, "--json").json == [second]
    assert (
        Path(second["path"]).name in cli("suggest", "sans", "--pick", 2, "--snippet", "latex").out
    )


def test_sheet(cli, filled, tmp_path):
    assert cli("similar", "alpha", "--text", "Hi", "--sheet", tmp_path / "out.html").status == 0
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "<h1>Like Alpha Regular</h1>" in page
    assert page.count('<img alt="Hi"') == len(FAMILIES) - 1


def test_users_word_file(cli, filled):
    path = filled / "home" / "words.txt"
    path.write_text("Acme = sans -bold:0.5\r\n", "utf-8-sig")
    try:
        assert "acme (sans, not bold)" in cli("suggest", "acme").err
    finally:
        path.unlink()


def test_similar_to_a_file_outside_the_library(cli, filled, tmp_path):
    outside = make_font(tmp_path / "outside.ttf", "Outside", stem=FAMILIES["Gamma"])
    best = cli("similar", outside, "--json").json[0]
    assert (best["family"], best["score"]) == ("Gamma", pytest.approx(1, abs=0.01))
    assert len(Library().faces()) == len(FAMILIES)


@pytest.mark.parametrize("arguments", [["suggest", "sans"], ["similar", "Alpha", "--tags", "sans"]])
def test_search_imports_nothing_heavy(filled, arguments):
    code = (
        "import sys; from fonttag_cli.application import run; assert run(sys.argv[1:]) == 0;"
        "assert not {'torch', 'PIL', 'fontTools', 'uharfbuzz'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_terminal_gets_samples_within_its_width(cli, filled, terminal):
    out = cli("suggest", "sans").out
    drawn = [line for line in out.splitlines() if "⣿" in line or "⡇" in line]
    assert len(drawn) >= 3 * len(FAMILIES)
    assert max(map(len, drawn)) <= 80
    assert r"Evil [/b]\x1b[31m\nName" in out
    assert "⡇" not in cli("suggest", "sans", "--no-samples").out


def test_picture_in_a_terminal_without_graphics(terminal, capsys):
    display.show_picture(Image.new("RGB", (400, 100), (255, 0, 0)), rows=4)
    lines = capsys.readouterr().out.splitlines()
    assert [line.count("▀") for line in lines] == [32] * 4
    assert "255;0;0" in lines[0]


def test_completion(filled):
    assert complete_words("bold -geo") == ["bold -geometric-sans", "bold -geometric-slab"]
    assert "wedding" in complete_words("wedd")
    assert complete_families("Al") == ["Alpha"]
    assert complete_families("Evil") == []
