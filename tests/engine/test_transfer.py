import csv
import io
import json

import pytest

from fontmaker import make_font, make_variable_font
from fonttag import Library, UsageError
from fonttag.tables import read_rows

pytestmark = pytest.mark.usefixtures("quick")

CLEAN = 'family,style,added,removed\nCafé,Regular,"a, b",sans\nVari,Bold,c,\n'
WANTED = {"Café Regular": {"a": True, "b": True, "sans": False}, "Vari Bold": {"c": True}}


def labels(library):
    return {face.name: face.labels for face in library.faces() if face.labels}


@pytest.fixture(autouse=True)
def _scanned(library, fonts, quick):
    make_font(fonts / "a.ttf", "Café")
    make_variable_font(fonts / "v.ttf", "Vari")
    library.scan(fonts)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "FAMILY; Style ;Added;Removed\ncafé;regular;A, b;sans\n;;;\n\nVari;Bold;c\n",
        "sep=\t\nFamily\n\nstyle\tfamily\ttags\tremove\t\n\tCafé\ta;b\tsans\nBold\tVari\tc\t\t\n",
        "My fonts,,,\n" + CLEAN + CLEAN,
        '[{"Family": "Café", "labels": {"a": true, "b": 1, "sans": false}},'
        ' {"family": "Vari Bold", "labels": ["c"]}]',
    ],
)
def test_a_file_as_people_save_it(library, tmp_path, text):
    (path := tmp_path / "labels").write_bytes(text.encode())
    assert library.import_labels(path).labels == 4
    assert labels(library) == WANTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "Nobody,Regular,x,\n", "line 4: no font"),
        (CLEAN + "Vari,Heavy,x,\n", "line 4: .*Vari has Thin"),
        (CLEAN + ",,x,\n", "line 4: it names no font"),
        (CLEAN + "Vari,Thin,x,x\n", "line 4: .*both"),
        (CLEAN + "Vari,Bold,,c\n", "line 4: it contradicts .*line 3"),
        (CLEAN + "Vari,Thin,x,y,z\n", "line 4: it has more cells"),
        (CLEAN + 'Vari,Thin,"x\n', "after line 3"),
        (CLEAN.encode("cp1252"), "line 2: this is not UTF-8"),
        ("family,added,fingerprint\nVari,x,ft1.AAAA\n", "line 2: its fingerprint is damaged"),
        ("family,colour\nVari,red\n", "no column of labels"),
        ("", "no header"),
        ('[{"family": "Vari", "labels": ["x"]}, {"family": "Vari", "labels": 3}]', "row 2"),
        ('[{"family": "Vari", "labels": ["x"]}, 3]', "row 2"),
        ('[{"family": "Vari",', "line 1: this is not JSON"),
        ("[" * 100_000, "not a list of faces"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_row_is_named_and_changes_nothing(library, tmp_path, content, message):
    (path := tmp_path / "f").write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(UsageError, match=message):
        library.import_labels(path)
    assert labels(library) == {}


def test_rows_have_their_line_numbers(tmp_path):
    (path := tmp_path / "a.csv").write_text('Title\n\nFont Name,Tag\n"a\nb",x\n\nc,y\n')
    assert read_rows(path, ["font-name"]) == [
        (4, {"font-name": "a\nb", "tag": "x"}),
        (7, {"font-name": "c", "tag": "y"}),
    ]


def test_json_has_every_tag_of_every_face(cli, library):
    faces = cli("export", "--format", "json").json
    assert [face["axes"] for face in faces] == [{}, {"wght": 100}, {"wght": 400}, {"wght": 700}]
    assert all(face["tags"].keys() == library.catalog().tags.keys() for face in faces)


@pytest.mark.parametrize("suffix", ["json", "csv"])
def test_labels_wait_on_another_machine_for_their_fonts(cli, library, tmp_path, suffix):
    library.label("Café", add="=x")
    assert cli("export", "-o", tmp_path / f"out.{suffix}").status == 0
    there = Library(tmp_path / "there")
    assert there.import_labels(tmp_path / f"out.{suffix}").waiting == 1
    make_font(tmp_path / "theirs/renamed.otf", "Café")
    make_font(tmp_path / "theirs/namesake.otf", "Café", stem=160)
    there.scan(tmp_path / "theirs")
    assert [(f.path.name, f.labels) for f in there.faces() if f.labels] == [
        ("renamed.otf", {"=x": True})
    ]


def test_a_label_typed_into_the_exported_sheet(cli, library, tmp_path):
    rows = list(csv.reader(io.StringIO(cli("export", "--format", "csv").out)))
    rows[4][rows[0].index("added")] = "Poster"
    with (tmp_path / "sheet.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    assert cli("import", tmp_path / "sheet.csv").out == "Imported 1 label for 1 face.\n"
    assert labels(library) == {"Vari Bold": {"poster": True}}


def test_labels_of_absent_fonts_can_be_exported(cli, library, fonts):
    library.label("Café", add="x")
    library.forget(fonts)
    whole = cli("export")
    assert (json.loads(whole.out), "--labels" in whole.err) == ([], True)
    assert [each["labels"] for each in cli("export", "--labels").json] == [{"x": True}]
