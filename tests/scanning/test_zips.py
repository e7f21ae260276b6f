"""Fonts inside zips are tagged where they are."""

import re
import struct
import zipfile

import pytest

from fontmaker import make_font
from fonttag import FontError, UsageError
from fonttag.fonts import archives
from fonttag.fonts.archives import archive_of, font_bytes
from fonttag.identify.index import open_faces
from fonttag.output.samples.drawing import draw_sample
from fonttag.output.snippets import snippet
from fonttag.scanning import zips
from fonttag_fontmanager.tagging import Source

pytestmark = pytest.mark.usefixtures("quick")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unzipped")
    stems = {"One.ttf": 30, "Two.otf": 90, "Three.woff2": 150}
    paths = [make_font(folder / name, name.split(".")[0], stem=stems[name]) for name in stems]
    return {path.stem: path.read_bytes() for path in paths}


def pack(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, content)
    return path


def alter_listing(path, offset, form, value):
    """Change a field of the last member."""
    content = bytearray(path.read_bytes())
    struct.pack_into(form, content, content.rindex(b"PK\1\2") + offset, value)
    path.write_bytes(content)


@pytest.fixture
def bought(fonts, data):
    members = {"a/One.ttf": data["One"], "b/Two.otf": data["Two"], "Three.woff2": data["Three"]}
    litter = {"__MACOSX/a/._One.ttf": "x", "._Two.otf": "x", "a/": "", "EULA.txt": "x"}
    return pack(fonts / "Bought.ZIP", members | litter)


def places(library, folder):
    return {face.family: face.path.relative_to(folder).as_posix() for face in library.faces()}


def reasons(report):
    return {skipped.path.name: skipped.reason for skipped in report.skipped}


@pytest.mark.parametrize("named", [False, True])
def test_a_scan_tags_the_fonts_in_a_zip(library, fonts, bought, named):
    report = library.scan(bought if named else fonts)
    assert (report.added, report.skipped) == (3, [])
    assert places(library, bought) == {
        "One": "a/One.ttf",
        "Two": "b/Two.otf",
        "Three": "Three.woff2",
    }
    assert list(fonts.iterdir()) == [bought]
    bought.unlink()
    report = library.scan()
    assert (report.removed, report.away, library.faces()) == (3, [], [])


def test_unchanged_zips_stay_closed(library, fonts, bought, monkeypatch):
    pack(fonts / "photos.zip", {"a.jpg": "x"})
    (fonts / "cut.zip").write_bytes(bought.read_bytes()[:500])
    first = library.scan(fonts)
    assert reasons(first) == {"cut.zip": "the zip is damaged or cut short"}
    monkeypatch.setattr(archives, "_members", lambda *_: pytest.fail("a zip was opened"))
    again = library.scan(fonts)
    assert (again.added, again.unchanged, again.skipped) == (0, 3, first.skipped)


def test_a_changed_zip_gains_and_loses_fonts(library, fonts, data):
    path = pack(fonts / "a.zip", {"One.ttf": data["One"]})
    library.scan(fonts)
    pack(path, {"Two.otf": data["Two"]})
    report = library.scan(fonts)
    assert (report.added, report.removed, report.skipped) == (1, 1, [])
    assert places(library, path) == {"Two": "Two.otf"}


def test_an_interrupted_scan_opens_the_zip_again(library, fonts, bought):
    def interrupt(_done, _total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        library.scan(fonts, progress=interrupt)
    assert library.scan(fonts).added == 3


def test_a_zip_works_as_a_folder(library, fonts, bought):
    library.scan(fonts)
    assert len(library.show(bought)) == 3
    assert [face.family for face in library.show(bought / "a")] == ["One"]
    assert library.forget(bought / "a").removed == 1
    assert library.scan(fonts).added == 1
    assert library.forget(bought).removed == 3


def test_one_font_of_a_zip_that_the_library_lacks(library, bought):
    assert [face.family for face in library.show(bought / "b/Two.otf")] == ["Two"]
    assert library.label(bought / "a/One.ttf", add="acme")[0].labels == {"acme": True}
    assert places(library, bought) == {"One": "a/One.ttf"}
    with pytest.raises(UsageError, match=r"None\.ttf does not exist"):
        library.scan(bought / "None.ttf")
    bought.unlink()
    assert library.scan().removed == 1


def test_zipped_fonts_are_found_and_drawn(library, fonts, bought, data):
    library.scan(fonts)
    assert {match.family for match in library.similar("One")} == {"Two", "Three"}
    [face] = library.show("One")
    assert (archive_of(face.path), font_bytes(face.path)) == (bought, data["One"])
    assert draw_sample(face, "Hi", 40, 400).any()
    assert [each.declared().family for each in open_faces([face])] == ["One"]


def test_a_snippet_needs_a_real_copy_which_is_preferred(library, fonts, bought, data):
    library.scan(fonts)
    with pytest.raises(FontError, match=re.escape(f"One Regular is inside {bought}: unpack it")):
        snippet(library.show("One")[0], "css")
    (real := fonts / "unpacked.ttf").write_bytes(data["One"])
    library.scan(fonts)
    assert library.show("One")[0].paths == (real, bought / "a/One.ttf")
    assert real.as_uri() in snippet(library.show(bought / "a/One.ttf")[0], "css")


def test_a_search_follows_zips_that_arrive_and_change(library, fonts, data, caplog):
    (fonts / "One.ttf").write_bytes(data["One"])
    library.scan(fonts)
    path = pack(fonts / "a.zip", {"Two.otf": data["Two"], "bad.ttf": ""})
    assert [match.family for match in library.similar("One")] == ["Two"]
    pack(fonts / "b.zip", {"a.jpg": "x"})
    assert [match.family for match in library.similar("One")] == ["Two"]
    assert caplog.text.count("bad.ttf") == 1
    pack(path, {"Three.woff2": data["Three"]})
    assert [match.family for match in library.similar("One")] == ["Three"]


def test_a_folder_named_as_a_zip_is_a_folder(library, fonts):
    path = make_font(fonts / "old.zip" / "One.ttf", "One")
    assert (library.scan(fonts).added, archive_of(path)) == (1, None)


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_odd_and_repeated_names_stay_inside_the_zip(library, fonts, data):
    members = [
        ("../x.ttf", data["One"]),
        ("../x.ttf", data["Two"]),
        ("/a\\.\\y.ttf", data["Three"]),
    ]
    library.scan(path := pack(fonts / "a.zip", members))
    assert places(library, path) == {"One": "x.ttf", "Two": "x (2).ttf", "Three": "a/y.ttf"}


@pytest.mark.parametrize(
    ("field", "reason"),
    [
        ((8, "<H", 1), "it is locked with a password: unpack the zip"),
        ((10, "<H", 12), "it is packed by another method than Deflate: unpack the zip"),
        ((16, "<L", 0), "its part of the zip is damaged"),
        ((24, "<L", 100_000_001), "it unpacks to more than 100 MB"),
        ((24, "<L", 10), "its part of the zip is damaged"),  # it is larger than it says
        ((42, "<L", 10**9), "its part of the zip is damaged"),
    ],
)
def test_a_bad_member_costs_only_itself(library, fonts, data, field, reason):
    alter_listing(pack(fonts / "a.zip", {"One.ttf": data["One"], "Two.otf": data["Two"]}), *field)
    report = library.scan(fonts)
    assert (report.added, reasons(report)) == (1, {"Two.otf": reason})


def test_an_inner_zip_and_a_named_zip_without_fonts_are_reported(library, fonts, bought):
    outer = pack(fonts / "outer.zip", {"inner.zip": bought.read_bytes()})
    assert reasons(library.scan(outer, pack(fonts / "none.zip", {"a.jpg": "x"}))) == {
        "inner.zip": "it is a zip inside a zip: unpack the outer one",
        "none.zip": "it holds no fonts",
    }


@pytest.mark.parametrize(
    ("module", "limit", "reason"),
    [
        (zips, "MOST_FONTS", "it holds more than 2 fonts"),
        (zips, "LARGEST_TOTAL", "its fonts unpack to more than"),
        (archives, "LARGEST_LISTING", "the zip's list of files is longer than"),
    ],
)
def test_a_zip_past_a_limit_is_refused(library, bought, monkeypatch, module, limit, reason):
    monkeypatch.setattr(module, limit, 2)
    report = library.scan(bought)
    assert report.added == 0
    assert reasons(report)[bought.name].startswith(reason)


def test_a_zip_that_is_moved_away_and_back_keeps_its_fonts(library, fonts, bought, tmp_path):
    library.scan(fonts)
    library.scan(moved := bought.rename(tmp_path / "moved.zip"))
    moved.rename(bought)
    library.scan(fonts)
    assert len(places(library, bought)) == 3


def test_a_bad_member_does_not_stop_show_or_label(library, fonts, data):
    path = pack(fonts / "a.zip", {"One.ttf": data["One"], "bad.ttf": "x"})
    assert [face.family for face in library.show(path)] == ["One"]
    assert [face.labels for face in library.label(path, add="acme")] == [{"acme": True}]


def test_hosts_are_given_only_real_files(library, fonts, bought, data):
    (real := fonts / "One.ttf").write_bytes(data["One"])
    library.scan(fonts)
    assert [font.path for font in Source(library.catalog()).tagging.fonts] == [str(real)]
