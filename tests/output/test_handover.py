"""`collection export` gives another person the fonts, their licences and nothing else."""

import zipfile

import pytest
from PIL import PdfParser

from fontmaker import build_font, make_font, make_variable_font, save
from fonttag.output.handover import writing

pytestmark = pytest.mark.usefixtures("quick")

OFL = "This Font Software is licensed under the SIL Open Font License, Version 1.1."


def licensed(path, family, words, **options):
    font = build_font(family, **options)
    font["name"].setName(words, 13, 3, 1, 0x409)
    return save(font, path)


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def expected(library, fonts, tmp_path, quick):
    free = licensed(fonts / "Free/static/free.ttf", "Free", OFL)
    (fonts / "Free/OFL.txt").write_text("the OFL")
    bought = licensed(fonts / "bought.ttf", "Bought", "For one computer.", stem=130)
    (fonts / "Bought EULA.pdf").write_text("the EULA")
    for private in ("drivers-license.pdf", "License key.txt", "README.md", "Other license.txt"):
        (fonts / private).write_text("private")
    (fonts / "COPYING").symlink_to(fonts / "README.md")
    packed = make_variable_font(tmp_path / "vari.ttf", "../Vari: <b>")
    with zipfile.ZipFile(fonts / "pack.zip", "w") as archive:
        archive.write(packed, "pack/fonts/vari.ttf")
        archive.writestr("pack/LICENSE", "zipped")
    library.scan(fonts)
    library.collections.add("Job", "free", "bought", fonts / "pack.zip")
    return {
        "Free/free.ttf": free.read_bytes(),
        "Free/OFL.txt": b"the OFL",
        "Bought/bought.ttf": bought.read_bytes(),
        "Bought/Bought EULA.pdf": b"the EULA",
        "_Vari_ _b_/vari.ttf": packed.read_bytes(),
        "_Vari_ _b_/LICENSE": b"zipped",
    }


@pytest.mark.parametrize("name", ["out", "out.ZIP"])
def test_the_files_their_licences_and_a_specimen(cli, expected, tmp_path, name):
    outcome = cli("collection", "export", "job", "--to", tmp_path / name, "--json")
    if name != "out":
        zipfile.ZipFile(tmp_path / name).extractall(tmp_path / "out")
    written = tree(tmp_path / "out")
    assert sorted(outcome.json["files"]) == sorted(written)
    page = written.pop("specimen.html").decode()
    assert written == expected
    assert (page.count("<img"), str(tmp_path) in page, "Vari: <b>" in page) == (5, False, False)
    assert outcome.json["unsure"] == [
        {"family": "Bought", "licence": "For one computer."},
        {"family": "../Vari: <b>", "licence": ""},
    ]
    assert outcome.err.count("not known to allow passing it on") == 2


def test_a_specimen_alone_holds_no_font(cli, library, expected, fonts, tmp_path):
    make_variable_font(fonts / "many.ttf", "Many", [(f"W{n}", 100 + 60 * n) for n in range(12)])
    library.collections.add("job", fonts / "many.ttf")
    for name in ("job.html", "job.pdf"):
        assert cli("collection", "export", "job", "--to", tmp_path / name).err == ""
        content = (tmp_path / name).read_bytes()
        assert [w for w in (b"@font-face", b"/FontFile", bytes(tmp_path)) if w in content] == []
    with PdfParser.PdfParser(str(tmp_path / "job.pdf")) as pdf:
        assert (len(pdf.pages), pdf.info.Title) == (2, "Job")


def test_files_of_one_name_are_all_there(library, fonts, tmp_path):
    make_font(fonts / "a/font.ttf", "Twin")
    make_font(fonts / "b/FONT.ttf", "Twin", "Bold", stem=180, weight_class=700)
    library.scan(fonts)
    library.collections.add("job", "twin")
    report = library.collections.export("job", tmp_path / "out")
    assert report.files == ["specimen.html", "Twin/font.ttf", "Twin/FONT (2).ttf"]


@pytest.mark.parametrize(
    ("to", "own"),
    [("a.zip", "a.zip"), ("a.pdf", "a.pdf"), ("a", "a"), (".", "specimen.html"), (".", "Bought")],
)
def test_nothing_is_overwritten(cli, expected, tmp_path, to, own):
    (folder := tmp_path / "desk").mkdir()
    (folder / own).write_text("mine")
    outcome = cli("collection", "export", "job", "--to", folder / to)
    assert (outcome.status, "exists" in outcome.err) == (2, True)
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [(own, "mine")]


@pytest.mark.parametrize("name", ["out", "out.zip"])
def test_a_failure_leaves_nothing(cli, expected, tmp_path, monkeypatch, name):
    def unreadable(path):
        if path.name == "bought.ttf":
            raise PermissionError(13, "Permission denied")
        return b"content"

    monkeypatch.setattr(writing, "font_bytes", unreadable)
    (folder := tmp_path / "desk").mkdir()
    outcome = cli("collection", "export", "job", "--to", folder / name)
    assert (outcome.status, "bought.ttf" in outcome.err, list(folder.iterdir())) == (1, True, [])


def test_a_missing_font_is_named(cli, expected, fonts, tmp_path):
    (fonts / "bought.ttf").unlink()
    outcome = cli("collection", "export", "job", "--to", tmp_path / "out", "--json")
    assert (outcome.json["missing"], "left out" in outcome.err) == (["Bought"], True)


def test_a_web_font_goes_with_all_its_subsets(library, fonts, tmp_path):
    make_font(fonts / "net-latin.woff2", "Net")
    make_font(fonts / "net-greek.woff2", "Net", characters="".join(map(chr, range(0x3B1, 0x3CA))))
    library.scan(fonts)
    assert len(library.collections.add("job", "net").rows) == 1
    report = library.collections.export("job", tmp_path / "out")
    assert report.files == ["specimen.html", "Net/net-latin.woff2", "Net/net-greek.woff2"]
