"""One small library for the extension's tests. Labels, not the model, decide what is found."""

import ctypes
import ctypes.util
from dataclasses import dataclass
from pathlib import Path

import pytest

from fontmaker import build_font, make_font, make_variable_font, save, stem_of
from fonttag import Library

LABELS = {
    "Plain Regular": ["pick-plain", "trio"],
    "Plain Bold Italic": ["pick-bold"],
    "Plain Condensed": ["pick-narrow"],
    "Plain Shadow": ["pick-shadow"],
    "Broad": ["pick-wide"],
    "Plain Light": ["pick-absent"],
    "Bob's Black 3": ["pick-odd", "trio"],
    "Flex Demi": ["pick-flex"],
    "Private": ["pick-private"],
    "Own Folder": ["pick-own"],
    "Few Letters": ["pick-few"],
}


@dataclass
class Studio:
    library: Library
    root: Path
    fonts_conf: Path


def make_fonts(root):
    """Each face has its own advance width, so a text's width tells which one was drawn."""
    installed = root / "installed"
    make_font(installed / "plain.ttf", "Plain", width=500)
    bold = {"weight_class": 700, "slant": 0.2, "stem": 150}
    make_font(installed / "bold.otf", "Plain", "Bold Italic", width=700, **bold)
    narrow = build_font("Plain", "Condensed", width=350, stem=50)
    narrow["OS/2"].usWidthClass = 3
    save(narrow, installed / "narrow.ttf")
    make_font(installed / "wide.ttf", "Broad", width=900)
    shadow = build_font("Plain Shadow", width=950, version=0.5)  # the same CSS gets Plain Regular
    shadow["name"].setName("Plain", 16, 3, 1, 0x409)
    shadow["name"].setName("Shadow", 17, 3, 1, 0x409)
    save(shadow, installed / "shadow.ttf")
    make_font(installed / "odd.ttf", "Bob's Black 3", width=800, weight_class=250)
    make_font(installed / "few.ttf", "Few Letters", width=650, characters="ABCDEFGHIJKLMNOPQRSTUVW")
    make_variable_font(installed / "flex.ttf", "Flex", [("Regular", 400), ("Demi", 650)])
    make_font(root / "elsewhere/light.ttf", "Plain", "Light", stem=30, weight_class=300)
    make_font(root / "elsewhere/private.ttf", "Private", width=450)
    make_font(root / "elsewhere/own.ttf", "Own Folder", width=1000)
    make_font(root / "unscanned/twin.ttf", "Twin", stem=stem_of(650))


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    root = tmp_path_factory.mktemp("studio")
    make_fonts(root)
    fonts_conf = root / "fonts.conf"
    fonts_conf.write_text(
        f"<fontconfig><dir>{root}/installed</dir><dir>{root}/unscanned</dir>"
        f"<cachedir>{root}/cache</cachedir>"
        "<alias><family>sans-serif</family><prefer><family>Plain</family></prefer></alias>"
        "</fontconfig>"
    )
    library = Library(root / "library")
    library.scan(root / "installed", root / "elsewhere")
    for font, tags in LABELS.items():
        library.label(font, add=tags)
    for family in ("Plain", "Bob's Black 3", "Broad", "Flex", "Few Letters"):
        library.label(family, remove=["symbols", "barcode", "redaction"])
    return Studio(library, root, fonts_conf)


@pytest.fixture
def studio_fonts(studio, monkeypatch):
    """Installs the studio's fonts, for this process and those that it starts."""
    if not (name := ctypes.util.find_library("fontconfig")):
        pytest.skip("fontconfig is not installed")
    monkeypatch.setenv("FONTCONFIG_FILE", str(studio.fonts_conf))
    ctypes.CDLL(name).FcInitReinitialize()
