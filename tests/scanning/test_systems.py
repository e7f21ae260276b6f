"""Where macOS and Windows keep fonts, and how they mark a file that is only in the cloud."""

import os
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from fontmaker import make_font
from fonttag.library import builtin
from fonttag.library.builtin import _system_folders
from fonttag.scanning import discovery

pytestmark = pytest.mark.usefixtures("quick")


@pytest.mark.parametrize(
    ("system", "file"),
    [
        ("darwin", "Library/Application Support/Adobe/CoreSync/plugins/livetype/.r/.35716.otf"),
        ("darwin", "Library/Group Containers/UBF8T346G9.Office/FontCache/4/CloudFonts/A/1.ttf"),
        ("darwin", "FontBase/Client/a.ttf"),
        ("win32", "AppData/Roaming/Adobe/CoreSync/plugins/livetype/r/35716"),
        ("win32", "AppData/Local/Microsoft/FontCache/4/CloudFonts/A/1.ttf"),
        ("win32", "FontBase/a.ttf"),
    ],
)
def test_fonts_of_other_programs_count_as_installed(library, home, monkeypatch, system, file):
    monkeypatch.setattr(builtin, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(builtin, "_system_folders", _system_folders)
    path = make_font(home / file)
    library.scan()
    assert path in [face.path for face in library.faces()]


@pytest.fixture(params=[{"st_flags": 0x40000000}, {"st_file_attributes": 0x400000}])
def cloud(request, monkeypatch):
    """The paths in this set look like placeholders."""
    marked, stat, scandir = set(), os.stat, os.scandir

    def status_of(path, **options):
        status = stat(path, **options)
        if isinstance(path, int) or Path(path) not in marked:
            return status
        fields = {name: getattr(status, name) for name in dir(status) if name.startswith("st_")}
        return SimpleNamespace(**fields | request.param)

    class Entry:
        def __init__(self, entry):
            self._entry = entry

        def __getattr__(self, name):
            return getattr(self._entry, name)

        def stat(self, **options):
            return status_of(self.path, **options)

    class Listing(nullcontext):
        def __iter__(self):
            return self.enter_result

    def listing(folder):
        assert Path(folder) not in marked
        return Listing(map(Entry, list(scandir(folder))))

    watched_os = SimpleNamespace(**vars(os) | {"stat": status_of, "scandir": listing})
    monkeypatch.setattr(discovery, "os", watched_os)
    monkeypatch.setattr(discovery, "_HAS_PLACEHOLDERS", True)
    return marked


def test_a_placeholder_waits_until_it_is_on_the_device(library, fonts, cloud, quick):
    make_font(fonts / "a.ttf", "Here")
    cloud |= {make_font(fonts / "b.ttf", "File", stem=40), make_font(fonts / "no-suffix", "Bare")}
    cloud.add(make_font(fonts / "sub/c.ttf", "Folder", stem=120).parent)
    report = library.scan(fonts)
    assert [each.path.name for each in report.skipped if "cloud" in each.reason] == ["b.ttf", "sub"]
    assert len(quick) == 1
    cloud.difference_update({fonts / "b.ttf", fonts / "sub"})
    assert [face.family for face in library.faces()] == ["File", "Folder", "Here"]


def test_a_font_that_goes_back_to_the_cloud_is_no_answer(library, fonts, cloud):
    make_font(fonts / "a.ttf", "Here")
    path = make_font(fonts / "b.ttf", "Freed", stem=40)
    library.scan(fonts)
    cloud.add(path)
    assert [match.family for match in library.suggest("sans", all=True)] == ["Here"]
    assert "cloud" in library.scan(path).skipped[0].reason
