"""`activate` makes a font usable, and `deactivate` undoes exactly that."""

import ctypes
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from unittest.mock import MagicMock

import pytest
from fontTools.ttLib import TTFont

from fontmaker import make_font, make_variable_font
from fonttag_fontmanager.activation import copies, macos, switching, windows
from fonttag_fontmanager.activation.system import this_system
from systems import LINUX, WINDOWS

REAL_KEY = windows._KEY

pytestmark = [
    pytest.mark.usefixtures("quick"),
    pytest.mark.skipif(LINUX and not shutil.which("fc-list"), reason="needs fontconfig"),
]


@pytest.fixture(autouse=True)
def downloads(library, home, fonts, tmp_path, quick):
    settings = Path(os.environ["FONTCONFIG_FILE"])
    settings.write_text(settings.read_text().replace("<dir>", '<dir prefix="xdg">fonts</dir><dir>'))
    own = home / ".fonts" if LINUX else this_system().font_folders()[0]
    this_system().register(make_font(own / "own.ttf", "Own", stem=40))
    make_font(fonts / "loose.otf", "Loose")
    make_font(fonts / "web.woff2", "Net", stem=120)
    with zipfile.ZipFile(fonts / "pack.zip", "w") as archive:
        archive.write(make_variable_font(tmp_path / "vari.ttf", "Vari"), "inner/vari.ttf")
    library.scan(fonts)
    library.scan()


def listed():
    """The families that programs are offered."""
    if WINDOWS:
        return {name.removesuffix(" Thin") for name in gdi_families()} & {
            "Own",
            "Loose",
            "Net",
            "Vari",
        }
    if not LINUX:
        files = (Path.home() / "Library/Fonts").rglob("*.?tf")
        return {TTFont(path)["name"].getBestFamilyName() for path in files}
    command = ["fc-list", "--format", "%{family[0]}\n"]
    return set(subprocess.run(command, capture_output=True, text=True).stdout.splitlines())


def gdi_families():
    gdi, names = ctypes.WinDLL("gdi32"), set()

    @ctypes.WINFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 4)
    def note(logfont, *_):
        names.add(ctypes.wstring_at(logfont + 28))  # lfFaceName
        return 1

    context = gdi.CreateCompatibleDC(0)
    gdi.EnumFontFamiliesW(context, None, note, None)
    gdi.DeleteDC(context)
    return names


def states(outcome):
    return {each["names"][0].split()[0]: each["state"] for each in outcome.json}


def use(system, monkeypatch):
    for module in copies, switching:
        monkeypatch.setattr(module, "this_system", lambda: system.SYSTEM)


def outside_fonttag(home):
    return {path for path in home.rglob("*") if not path.is_relative_to(home / "fonttag")}


def test_programs_get_the_fonts_and_all_is_undone(cli, library, home):
    before, names = outside_fonttag(home), [face.name for face in library.faces()]
    outcome = cli("activate", "loose", "net", "vari bold", "own", "--json")
    on = dict.fromkeys(["Loose", "Net", "Vari"], "activated")
    assert (states(outcome), outcome.err) == (on | {"Own": "installed"}, "")
    assert listed() == {"Own", "Loose", "Net", "Vari"}
    assert TTFont(next(home.rglob("web.ttf"))).flavor is None
    assert [face.name for face in library.faces()] == names
    assert len(library.show("net")[0].paths) == 2
    assert set(states(cli("activate", "net", "vari", "--json")).values()) == {"already active"}
    assert states(cli("activate", "--list", "--json")).keys() == on.keys()

    outcome = cli("deactivate", "loose", "net", "vari", "own", "--json")
    assert states(outcome) == dict.fromkeys(on, "deactivated") | {"Own": "installed"}
    assert (listed(), outside_fonttag(home), outcome.err) == ({"Own"}, before, "")
    assert states(cli("deactivate", "loose", "--json")) == {"Loose": "not active"}


def test_a_collection_leaves_what_others_hold(cli, library):
    library.collections.add("A", "loose", "net", "vari")
    library.collections.add("B", "net")
    for arguments in ["loose"], ["--collection", "a"], ["--collection", "b"]:
        cli("activate", *arguments)
    library.collections.remove("a", "vari")
    assert states(cli("deactivate", "--collection", "A", "--json")) == {
        "Loose": "still needed",
        "Net": "still needed",
        "Vari": "deactivated",
    }
    library.collections.delete("b")
    assert states(cli("deactivate", "--collection", "b", "--json")) == {"Net": "deactivated"}
    assert listed() == {"Own", "Loose"}
    cli("deactivate", "--all")
    assert listed() == {"Own"}


def test_a_renamed_collection_is_deactivated(cli, library):
    library.collections.add("A", "loose")
    cli("activate", "--collection", "a")
    library.collections.rename("a", "b")
    assert states(cli("deactivate", "--collection", "b", "--json")) == {"Loose": "deactivated"}


@pytest.mark.parametrize("by_path", [False, True])
def test_the_last_copy_of_a_font_is_kept(cli, library, fonts, by_path):
    content = (fonts / "loose.otf").read_bytes()
    cli("activate", "loose")
    (fonts / "loose.otf").unlink()
    assert "Loose" in listed()
    assert "it is kept as" in cli("deactivate", fonts / "loose.otf" if by_path else "loose").err
    assert [path.read_bytes() for path in library.home.rglob("loose.otf")] == [content]
    assert listed() == {"Own"}


def test_a_font_whose_source_was_written_over_stays_on_and_is_kept(cli, library, fonts):
    content = (fonts / "loose.otf").read_bytes()
    cli("activate", "loose")
    make_font(fonts / "loose.otf", "Another", stem=160)
    assert states(cli("activate", "loose", "--json")) == {"Loose": "already active"}
    assert "it is kept as" in cli("deactivate", "loose").err
    assert [path.read_bytes() for path in library.home.rglob("loose.otf")] == [content]


def test_an_updated_font_takes_the_place_of_its_copy(cli, library, home, fonts):
    cli("activate", "loose")
    newer = make_font(fonts / "loose.otf", "Loose", version=2, stem=82)
    library.scan()
    assert states(cli("activate", "loose", "--json")) == {"Loose": "activated"}
    [kept] = library.home.rglob("loose.otf")  # the older version, which is nowhere else now
    installed = [path for path in home.rglob("loose.otf") if path != kept]
    assert [path.read_bytes() for path in installed] == [newer.read_bytes()]


def test_a_wrong_name_activates_nothing(cli, library, fonts):
    make_font(fonts / "namesake.otf", "Loose", stem=200, width=900)
    for wrong, said in ("nothing", "no font"), ("loose", "namesake.otf"):
        outcome = cli("activate", "net", wrong)
        assert (outcome.status, said in outcome.err, listed()) == (2, True, {"Own"})


def test_macos_gets_a_copy_in_the_users_font_folder(cli, home, monkeypatch):
    use(macos, monkeypatch)
    before = outside_fonttag(home)
    assert cli("activate", "net").err == ""
    [copy] = home.glob("Library/Fonts/fonttag/*/*")
    assert (copy.name, copy.read_bytes()[:4]) == ("web.ttf", b"\0\1\0\0")
    cli("deactivate", "net")
    assert outside_fonttag(home) == before


@pytest.fixture
def registry(home, monkeypatch):
    """The values of the user's Fonts key, on a stand-in for Windows."""
    values, winreg = {"Loose Regular (TrueType)": "the user's"}, MagicMock()
    winreg.SetValueEx = lambda _key, name, _reserved, _type, text: values.update({name: text})
    winreg.DeleteValue = lambda _key, name: values.pop(name, None)
    monkeypatch.setitem(sys.modules, "winreg", winreg)
    monkeypatch.setattr(ctypes, "windll", MagicMock(), raising=False)
    monkeypatch.setattr(windows, "_KEY", REAL_KEY)
    use(windows, monkeypatch)
    monkeypatch.setenv("LOCALAPPDATA", str(home / "Local"))
    return values


def test_windows_gets_a_copy_a_registry_value_and_a_message(cli, home, registry):
    before, files, winreg = dict(registry), outside_fonttag(home), sys.modules["winreg"]
    assert cli("activate", "loose").err == ""
    [copy] = home.glob("Local/Microsoft/Windows/Fonts/fonttag/*/loose.otf")
    assert registry == before | {f"loose fonttag-{copy.parent.name} (TrueType)": str(copy)}
    key = r"Software\Microsoft\Windows NT\CurrentVersion\Fonts"
    winreg.CreateKey.assert_called_with(winreg.HKEY_CURRENT_USER, key)
    ctypes.windll.gdi32.AddFontResourceW.assert_called_once_with(str(copy))
    ctypes.windll.user32.PostMessageW.assert_called_once_with(0xFFFF, 0x1D, 0, 0)
    cli("deactivate", "loose")
    ctypes.windll.gdi32.RemoveFontResourceW.assert_called_with(str(copy))
    assert (registry, outside_fonttag(home)) == (before, files)


def test_a_font_that_windows_refuses_leaves_nothing(cli, home, registry):
    before = dict(registry), outside_fonttag(home)
    ctypes.windll.gdi32.AddFontResourceW.return_value = 0
    outcome = cli("activate", "loose")
    assert (outcome.status, "does not accept" in outcome.err) == (1, True)
    assert (registry, outside_fonttag(home)) == before
