"""Pictures with one font, and the index."""

import io
import shutil
import string
import sys
import weakref

import numpy as np
import pillow_heif
import pytest
from fontTools.ttLib import TTFont
from PIL import ExifTags, Image, ImageDraw, ImageOps

from fonttag import Library, PictureError
from fonttag.identify import index
from picturemaker import FONTS, URW, lettered, saved, write

pillow_heif.register_heif_opener()


@pytest.mark.parametrize("family", FONTS)
@pytest.mark.parametrize("text", ["Harbour market", "GRAND JOURNEY"])
def test_each_font_is_named(scanned, tmp_path, family, text):
    found = scanned.identify(saved(lettered(text, family), tmp_path / "a.png"))
    assert found.matches[0].family == family
    assert found.close


def turned_by_exif(folder, name="a.jpg"):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(lettered().rotate(90, expand=True), folder / name, exif=exif.tobytes())


def sixteen_bit(folder):
    grey = np.asarray(lettered(mode="L"), np.uint16)
    return saved(Image.fromarray(grey * 200 + 5000), folder / "a.png")


def heading_over_small_print(folder):
    small = "the long line of small print that runs on below the heading\nand another one after it"
    return saved(write(lettered("Harbour"), small, "Nimbus Sans", 18, (60, 150)), folder / "a.png")


AS_PEOPLE_HAVE_THEM = {
    "light on dark": lambda f: saved(lettered(paper="navy", ink="gold"), f / "a.webp"),
    "transparent": lambda f: saved(lettered(paper=(0, 0, 0, 0), mode="RGBA"), f / "a.png"),
    "white on transparent": lambda f: saved(
        lettered(paper=(255,) * 3 + (0,), mode="RGBA", ink="white"), f / "a.png"
    ),
    "red on green": lambda f: saved(lettered(paper=(0, 130, 0), ink=(255, 0, 0)), f / "a.png"),
    "tilted": lambda f: saved(lettered().rotate(14, Image.BICUBIC, fillcolor="white"), f / "a.jpg"),
    "several lines": lambda f: saved(
        lettered("Harbour market\nopen daily\nfrom eight"), f / "a.png"
    ),
    "in a frame": lambda f: saved(
        ImageOps.expand(ImageOps.expand(lettered(), 4), 30, "white"), f / "a.png"
    ),
    "large": lambda f: saved(
        write(Image.new("RGB", (4000, 3000), "ivory"), "Harbour market", size=300), f / "a.jpg"
    ),
    "heic": lambda f: saved(lettered(), f / "a.heic"),
    "heic, turned": lambda f: turned_by_exif(f, "a.heic"),
    "nothing but a word": lambda f: saved(
        lettered("Harbour").crop((58, 68, 226, 106)), f / "a.png"
    ),
    "exif": turned_by_exif,
    "16-bit": sixteen_bit,
    "heading": heading_over_small_print,
}


@pytest.mark.parametrize("kind", AS_PEOPLE_HAVE_THEM)
def test_pictures_as_people_have_them(scanned, tmp_path, kind):
    found = scanned.identify(AS_PEOPLE_HAVE_THEM[kind](tmp_path))
    assert found.matches[0].family == "P052"
    assert "serif" in found.tags


@pytest.mark.parametrize("text", ["Harbour market", "Harbour market\nopen daily"])
def test_the_words_are_compared_whether_read_or_typed(scanned, tmp_path, text):
    picture = saved(lettered(text), tmp_path / "a.png")
    plain, closer = (scanned.identify(picture, text=words).matches[0] for words in (None, text))
    assert (plain.family, closer.family) == ("P052", "P052")
    assert min(plain.score, closer.score) > 0.9


def test_a_font_that_the_library_lacks_is_not_called_close(command, tmp_path):
    picture = saved(lettered(font=URW / "Z003-MediumItalic.otf"), tmp_path / "a.png")
    assert "Nothing in the library is close" in command("identify", picture).out


def test_a_crop_picks_the_lettering(command, tmp_path):
    both = write(lettered(), "Harbour market", "URW Gothic", at=(60, 200))
    picture = saved(both, tmp_path / "a.png")
    for crop, family in (("0,0,640,150", "P052"), ("0,150,640,150", "URW Gothic")):
        [answer] = command("identify", picture, "--crop", crop, "--limit", 2, "--json").json
        assert [match["family"] for match in answer["matches"]][:1] == [family]
        assert len(answer["matches"]) == 2
    assert "reaches outside" in command("identify", picture, "--crop", "700,0,9,9").err
    assert command("identify", picture, "--crop", "1,2").status == 2


def shapes():
    picture = Image.new("RGB", (500, 300), "skyblue")
    ImageDraw.Draw(picture).ellipse((60, 40, 200, 180), "yellow")
    ImageDraw.Draw(picture).rectangle((0, 220, 500, 300), "green")
    return picture


NO_TEXT = {
    "blank": lambda: Image.new("RGB", (300, 100), "white"),
    "one pixel": lambda: Image.new("RGB", (1, 1)),
    "gradient": lambda: Image.linear_gradient("L"),
    "glow": lambda: Image.radial_gradient("L"),
    "noise": lambda: Image.fromarray(
        np.random.default_rng(0).integers(256, size=(200, 400), dtype=np.uint8)
    ),
    "shapes": shapes,
}


@pytest.mark.parametrize("kind", NO_TEXT)
def test_a_picture_without_text_is_refused(scanned, tmp_path, kind):
    with pytest.raises(PictureError, match="found no text"):
        scanned.identify(saved(NO_TEXT[kind](), tmp_path / "a.png"))


def test_bad_pictures_leave_the_others_answered(command, tmp_path):
    good = saved(lettered(), tmp_path / "good.png")
    (tmp_path / "cut.png").write_bytes(good.read_bytes()[:900])
    (tmp_path / "notes.png").write_text("no picture")
    saved(Image.new("1", (12_000, 11_000)), tmp_path / "huge.png")
    names = ["notes.png", "cut.png", "huge.png", "gone.png", "good.png"]
    outcome = command(
        "identify", *(tmp_path / name for name in names), "--sheet", tmp_path / "s.html"
    )
    assert outcome.status == 1
    for cause in ("is not a picture", "truncated", "more than 120,000,000 pixels", "No such file"):
        assert cause in outcome.err
    assert " 1  P052" in outcome.out
    assert "P052" in (tmp_path / "s.html").read_text()


def test_the_index_follows_the_library(library, tmp_path):
    picture = saved(lettered(), tmp_path / "a.png")
    library.scan(FONTS["C059"])
    assert [match.family for match in library.identify(picture).matches] == ["C059"]
    library.scan(shutil.copy(FONTS["P052"], tmp_path))
    indexed = []
    found = library.identify(picture, progress=lambda _done, total: indexed.append(total))
    assert [match.family for match in found.matches] == ["P052", "C059"]
    assert indexed == [1]


def test_a_font_is_left_out_only_while_its_file_is_away(library, tmp_path):
    picture, font = saved(lettered(), tmp_path / "a.png"), tmp_path / "P052.otf"
    library.scan(FONTS["C059"], shutil.copy(FONTS["P052"], font))
    away = font.rename(tmp_path / "away")
    assert [match.family for match in library.identify(picture).matches] == ["C059"]
    away.rename(font)
    assert Library().identify(picture).matches[0].family == "P052"


def test_a_corrupt_avif_is_named(scanned, tmp_path):
    path = saved(lettered(), tmp_path / "bad.avif")
    header, marker, pixels = path.read_bytes().partition(b"mdat")
    path.write_bytes(header + marker + bytes(len(pixels)))
    with pytest.raises(PictureError, match=r"cannot read .*bad\.avif"):
        scanned.identify(path)


def test_bytes_files_and_standard_input(scanned, command, tmp_path, monkeypatch):
    path = saved(lettered(), tmp_path / "a.png")
    content = path.read_bytes()
    with path.open("rb") as file:
        found = [scanned.identify(each) for each in (path, file, content, io.BytesIO(content))]
    assert [str(each.image) for each in found] == [str(path), str(path), "-", "-"]
    assert all(each.matches == found[0].matches for each in found)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    [answer] = command("identify", "-", "--json").json
    assert (answer["image"], answer["matches"][0]["family"]) == ("-", "P052")
    assert "- is not a picture" in command("identify", "-").err
    assert command("identify", "-", "-").status == 2


def test_the_index_is_not_mapped_while_it_is_replaced(library, tmp_path, monkeypatch):
    """Windows would refuse."""
    maps, open_at_writing = [], []
    read, store = index.read_columns, index.write_columns

    def reading(path):
        header, arrays = read(path)
        maps.append(weakref.ref(arrays["looks"].base.base.obj))
        return header, arrays

    def writing(*arguments):
        open_at_writing.append([each() is not None for each in maps])
        store(*arguments)

    monkeypatch.setattr(index, "read_columns", reading)
    monkeypatch.setattr(index, "write_columns", writing)
    for family in ("C059", "P052"):
        library.scan(FONTS[family])
        library.identify(saved(lettered(), tmp_path / "a.png"))
    assert open_at_writing == [[], [False]]


def test_an_index_that_cannot_be_written_still_answers(library, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(index, "write_columns", refuse)
    library.scan(FONTS["P052"])
    assert library.identify(saved(lettered(), tmp_path / "a.png")).matches[0].family == "P052"


def test_a_face_without_the_letters_goes_behind(library, fonts, tmp_path):
    """Its own script, as Lisu's does, looks just like the Latin capitals."""
    font = TTFont(FONTS["Nimbus Sans"])
    for table in font["cmap"].tables:
        table.cmap = {0xA4D0 + n: letter for n, letter in enumerate(string.ascii_uppercase)}
    font["cmap"].tables = [table for table in font["cmap"].tables if table.isUnicode()]
    font.save(fonts / "lisu.otf")
    library.scan(fonts, URW / "NimbusSans-Bold.otf")
    found = library.identify(saved(lettered("DAILY PUBLIC", "Nimbus Sans"), tmp_path / "a.png"))
    assert found.matches[0].path.name == "NimbusSans-Bold.otf"
