import csv
import io
import json
import os
import sys

import pytest

from fontmaker import make_font, make_variable_font
from fonttag import Library, UsageError
from fonttag.labels.tables import read_rows
from systems import not_on_windows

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
        "family,style,tag,tag,removed\nCafé,,a,b,sans\nVari,Bold,,c\n",
        "family,style,Tag 1,Tag 2,removed,removed\nCafé,,a,b,,sans\nVari,Bold,c\n",
        CLEAN.replace("a, b", "a\r\nb\n"),
        "My fonts,,,\n" + CLEAN + CLEAN,
        '[{"Family": "Café", "labels": {"a": true, "b": 1, "sans": false}},'
        ' {"family": "Vari Bold", "labels": ["c"]}]',
    ],
)
def test_a_file_as_people_save_it(library, tmp_path, text):
    (path := tmp_path / "labels").write_bytes(text.encode())
    assert library.import_labels(path).labels == 4
    assert labels(library) == WANTED


@pytest.mark.parametrize("format", ["json", "csv"])
def test_an_export_as_powershell_redirects_it(cli, library, tmp_path, format):
    library.label("Café", add="été")
    (path := tmp_path / "out").write_text(
        cli("export", "--format", format).out, "utf-16", newline="\r\n"
    )
    library.label("Café", reset="été")
    library.import_labels(path)
    assert labels(library) == {"Café Regular": {"été": True}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "Nobody,Regular,x,\n", "line 4: no font"),
        (CLEAN + "Vari,Heavy,x,\n", "line 4: .*Vari has Thin"),
        (CLEAN + ",,x,\n", "line 4: it names no font"),
        (CLEAN + "Vari,Thin,x,x\n", "line 4: .*both"),
        (CLEAN + "Vari,Bold,,c\n", "line 4: it contradicts .*line 3"),
        (CLEAN + "Vari,Thin,,itallic\n", 'line 4: .*no tag "itallic".*did you mean italic'),
        (CLEAN + "Vari,Thin,,qqq\n", 'line 4: there is no tag "qqq"'),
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
    (path := tmp_path / "a.csv").write_text('Title\n\nFont Name,Tag\n"a\nb",x\n\nc,y\n', newline="")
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
    with (tmp_path / "sheet.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    assert cli("import", tmp_path / "sheet.csv").out == "Imported 1 label for 1 face.\n"
    assert labels(library) == {"Vari Bold": {"poster": True}}


def test_labels_of_absent_fonts_can_be_exported(cli, library, fonts):
    library.label("Café", add="x")
    library.forget(fonts)
    whole = cli("export")
    assert (json.loads(whole.out), "--labels" in whole.err) == ([], True)
    assert [each["labels"] for each in cli("export", "--labels").json] == [{"x": True}]


def exported(cli, *options):
    return list(csv.DictReader(io.StringIO(cli("export", "--format", "csv", *options).out)))


def sheet(folder, *rows):
    with (folder / "sheet.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return folder / "sheet.csv"


@pytest.mark.parametrize("options", [[], ["--labels"]])
@pytest.mark.parametrize(
    ("names", "wanted"),
    [
        ({"family": "Café", "style": "Regular"}, ["Café Regular"]),
        ({"style": "Thin"}, ["Vari Thin"]),
        ({"style": ""}, ["Vari Bold", "Vari Regular", "Vari Thin"]),
        ({"family": "VARI"}, ["Vari Bold"]),
    ],
)
def test_a_copied_row_labels_the_font_that_it_now_names(
    cli, library, tmp_path, options, names, wanted
):
    library.label("Vari Bold", add="old")
    [row] = [row for row in exported(cli, *options) if row["fingerprint"]]
    library.import_labels(sheet(tmp_path, row, row | names | {"added": "new"}))
    assert sorted(name for name, tags in labels(library).items() if "new" in tags) == wanted


@pytest.mark.parametrize(
    "typed", [{"family": "Nobody"}, {"style": "Blod"}, {"removed": "itallic"}], ids=str
)
def test_a_slip_in_an_exported_row_is_named(cli, library, tmp_path, typed):
    library.label("Vari Bold", add="old")
    [row] = [row for row in exported(cli) if row["fingerprint"]]
    with pytest.raises(UsageError, match="line 3: "):
        library.import_labels(sheet(tmp_path, row, row | typed | {"added": "new"}))
    assert labels(library) == {"Vari Bold": {"old": True}}


def test_a_correction_to_another_model_is_kept(cli, library, other_model, tmp_path):
    assert cli("label", "Café", "--remove", "spiky", "--model", other_model).status == 0
    rows = exported(cli, "--labels")
    assert Library(tmp_path / "there").import_labels(sheet(tmp_path, *rows)).labels == 1


@pytest.mark.parametrize(
    ("family", "style", "path", "wanted"),
    [
        ("Café", "", "", ["Café Regular"]),
        ("Café", "", "elsewhere/a.ttf", ["Café Regular"]),
        ("", "", "a.ttf", ["Café Regular"]),
        ("", "bold", "v.ttf", ["Vari Bold"]),
    ],
)
def test_a_path_narrows_a_row(library, fonts, tmp_path, family, style, path, wanted):
    row = {"family": family, "style": style, "path": fonts / path, "added": "x"}
    library.import_labels(sheet(tmp_path, row))
    assert list(labels(library)) == wanted


@pytest.mark.parametrize(
    ("family", "path", "message"),
    [
        ("", "", "is not one font file"),
        ("Nobody", "", "no font"),
        ("Nobody", "a.ttf", "no font"),
        ("Vari", "a.ttf", 'does not hold "Vari"'),
    ],
)
def test_a_path_never_stands_in_for_a_name(library, fonts, tmp_path, family, path, message):
    row = {"family": family, "path": fonts / path, "added": "x"}
    with pytest.raises(UsageError, match=f"line 2: .*{message}"):
        library.import_labels(sheet(tmp_path, row))


@pytest.mark.parametrize("name", ["-", pytest.param("/dev/fd/{}", marks=not_on_windows("/dev/fd"))])
def test_import_reads_a_pipe(cli, library, monkeypatch, name):
    reading, writing = os.pipe()
    os.write(writing, CLEAN.encode())
    os.close(writing)
    with os.fdopen(reading) as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        assert cli("import", name.format(reading)).status == 0
    assert labels(library) == WANTED
