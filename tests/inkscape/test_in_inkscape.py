"""The real Inkscape runs the extension on a virtual screen, and the SVG that comes out is read."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from fontmaker import make_font
from fonttag import Library
from fonttag.search.results import DEFAULT_PREVIEW
from fonttag_inkscape.installing import extension_folder, install

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("inkscape", "Xvfb", "xdotool"))),
    reason="needs Inkscape, Xvfb and xdotool",
)

FORM = "org.fonttag.best-match.noprefs"
DIALOG = "org.fonttag.find-font"
PATIENCE = 60
DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
  width="200mm" height="200mm" viewBox="0 0 2000 2000" font-size="100">
<style>.loud { font-family: Twin; font-weight: bold; fill: blue }</style>
<path id="curve" d="M 0,700 H 2000"/>
<g id="group" style="font-variation-settings:'wght' 900">
  <text id="spans" y="100" style="font-family:Flex;fill:#ff0000;letter-spacing:0px"
    >H<tspan id="attribute" font-weight="900" font-family="Twin">H</tspan
    ><tspan class="loud">H</tspan><tspan id="short" style="font:italic 100px Twin">H</tspan></text>
  <g><flowRoot id="flowed"><flowRegion><rect y="200" width="1900" height="200"/></flowRegion
    ><flowPara font-family="Twin">HH<flowSpan class="loud">HH</flowSpan></flowPara></flowRoot></g>
  <text id="wrapped" y="500" style="inline-size:1900">HHHH</text>
  <text id="curved"><textPath xlink:href="#curve" font-family="Twin">HHHH</textPath></text>
</g>
<text id="single" y="1200" font-family="Plain">HHHH</text>
<text id="other" y="1700" font-family="Twin">HHHH</text>
</svg>"""
IN_GROUP = ("spans", "flowed", "wrapped", "curved")


def width_in(advance):
    """Of HHHH at size 100, in a test font with this advance, less its side bearings."""
    return pytest.approx((4 * advance - 120) / 10, abs=1)


@pytest.fixture(scope="module")
def display():
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer]) as server, os.fdopen(reader) as announced:
        os.close(writer)
        yield f":{announced.readline().strip()}"
        server.terminate()


class Inkscape:
    def __init__(self, folder):
        self.folder, self.profile = folder, folder / "profile"

    def form(self, query, select, then="", drawing=DRAWING):
        (self.profile / "preferences.xml").write_text(
            f'<inkscape><group id="extensions" org.fonttag.best-match.query="{query}"/></inkscape>'
        )
        self._run(f"{select};{FORM};{then}", drawing)

    def dialog(self, keys, select=""):
        """Each step is a word to type, or a key in angle brackets."""
        self._run(f"{select};{DIALOG}", DRAWING, keys)

    def style(self, name):
        style = self.svg.find(f".//*[@id='{name}']").get("style", "")
        return dict(each.split(":", 1) for each in style.split(";") if each)

    def _run(self, actions, drawing, keys=None):
        source, svg, png = (self.folder / name for name in ("in.svg", "out.svg", "out.png"))
        source.write_text(drawing)
        exports = f"export-filename:{svg};export-do;export-filename:{png};export-do"
        actions = ";".join(filter(None, f"{actions};query-all;{exports}".split(";")))
        command = ["inkscape", "--batch-process", source, f"--actions={actions}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                if keys:
                    _press(keys)
                boxes = [
                    line.split(",") for line in process.communicate(timeout=PATIENCE)[0].split()
                ]
            finally:
                process.kill()
        units_per_pixel = 10 * 25.4 / 96
        self.boxes = {name: np.array(box, float) * units_per_pixel for name, *box in boxes}
        self.widths = {name: box[2] for name, box in self.boxes.items()}
        self.svg = ElementTree.parse(svg).getroot()
        self.ink = np.asarray(Image.open(png).getchannel("A"), float)


def _press(keys):
    def xdotool(*arguments):
        subprocess.run(["xdotool", *arguments], check=True, timeout=PATIENCE)

    xdotool("search", "--sync", "--onlyvisible", "--name", "^Find a Font$", "windowfocus", "--sync")
    for step in keys.split():
        xdotool(*(["key", step[1:-1]] if step.startswith("<") else ["type", step]))


@pytest.fixture
def inkscape(studio, studio_fonts, display, tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("GDK_BACKEND", "x11")
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")  # or a running Inkscape answers
    monkeypatch.delenv("XDG_DATA_DIRS")
    program = Inkscape(tmp_path)
    monkeypatch.setenv("INKSCAPE_PROFILE_DIR", str(program.profile))
    install(studio.library, program.profile)
    return program


def test_every_kind_of_text_in_a_group_gets_the_face_and_keeps_all_else(inkscape):
    inkscape.form("pick-wide", "select-by-id:group")
    assert [inkscape.widths[name] for name in IN_GROUP] == [width_in(900)] * 4
    assert inkscape.widths["single"] == width_in(500)
    style = inkscape.style("spans")
    assert (style["fill"], style["letter-spacing"]) == ("#ff0000", "0px")
    assert style["font-variation-settings"] == "normal"
    assert inkscape.style("short")["font-size"] == "100px"
    assert "font-weight" not in inkscape.svg.find(".//*[@id='attribute']").attrib


def test_bold_and_italic_words_get_the_new_familys_bold_and_italic(inkscape, studio):
    advances = {"Regular": 410, "Bold": 520, "Italic": 630, "Bold Italic": 740}
    for style, width in advances.items():
        look = {"weight_class": 700 if "Bold" in style else 400, "slant": 1e-4 * ("It" in style)}
        make_font(inkscape.profile / f"fonts/{style}.ttf", "Four", style, width=width, **look)
    library = Library(shutil.copytree(studio.library.home, inkscape.folder / "library"))
    library.scan(inkscape.profile / "fonts")
    library.label("Four Regular", add=["pick-four"])
    install(library, inkscape.profile)
    spans = """<tspan id="plain">HHHH</tspan> <tspan id="bold" class="loud">HHHH</tspan>
      <tspan font-style="italic"><tspan id="italic">HHHH</tspan>
      <tspan id="both" style="font-weight:bolder">HHHH</tspan></tspan>"""
    drawing = DRAWING.replace('"Plain">HHHH', f'"Plain">{spans}')
    inkscape.form("pick-four", "select-by-id:single", drawing=drawing)
    widths = [inkscape.widths[name] for name in ("plain", "bold", "italic", "both")]
    assert widths == [*map(width_in, advances.values())]


def test_a_variable_instance_is_drawn_like_its_static_twin(inkscape):
    inkscape.form("pick-flex", "select-by-id:single")
    assert inkscape.style("single")["font-variation-settings"] == "'wght' 650"
    _, _, single, twin = (band.sum() for band in np.array_split(inkscape.ink, 4))
    assert single == pytest.approx(twin, rel=0.015)


def test_an_important_rule_is_outranked_and_inkscapes_own_font_folder_counts(inkscape, studio):
    (inkscape.profile / "fonts").mkdir()
    shutil.copy(studio.root / "elsewhere/own.ttf", inkscape.profile / "fonts")
    drawing = DRAWING.replace("font-family: Twin;", "font-family: Twin !important;")
    inkscape.form("pick-own", "select-by-id:spans", drawing=drawing)
    assert inkscape.widths["spans"] == width_in(1000)


def test_one_undo_takes_it_back(inkscape, capfd):
    twice = f"unselect-by-id:single;select-by-id:group;{FORM};undo"
    inkscape.form("pick-odd", "select-by-id:single", then=twice)
    if "could not find action for: undo" in capfd.readouterr().err:
        pytest.skip("this Inkscape cannot undo from the command line")
    assert inkscape.widths["single"] == width_in(800)
    assert [inkscape.widths[name] for name in IN_GROUP[:2]] == [width_in(600)] * 2


def test_the_dialog_applies_by_keyboard(inkscape):
    inkscape.dialog("pick-bo <Return>", "select-by-id:single")
    style = inkscape.style("single")
    assert [style[f"font-{n}"] for n in ("family", "weight", "style")] == [
        "'Plain'",
        "bold",
        "italic",
    ]
    assert inkscape.widths["single"] > 268


def test_neither_an_unknown_word_nor_cancel_changes_anything(inkscape):
    inkscape.dialog("pick-bold <ctrl+a> qzxv <Return> <Down> <Escape>", "select-by-id:single")
    assert inkscape.style("single") == {}


def test_with_nothing_selected_the_shortlist_is_placed_mid_page(inkscape):
    inkscape.dialog("pick-flex <ctrl+d> <ctrl+a> pick-wide <ctrl+d> <Return>")
    texts = list(inkscape.svg[-1])
    assert [text.text for text in texts] == [
        "Flex Demi",
        DEFAULT_PREVIEW,
        "Broad Regular",
        DEFAULT_PREVIEW,
    ]
    families = [inkscape.style(text.get("id"))["font-family"] for text in texts[1::2]]
    assert families == ["'Flex'", "'Broad'"]
    x, y, width, height = inkscape.boxes[inkscape.svg[-1].get("id")]
    assert (x + width / 2, y + height / 2) == pytest.approx((1000, 1000), abs=80)


def run_script(inkscape, *options, gtk=None, keys=None):
    """As Inkscape starts it, with this GTK or none. Its complaints would block Inkscape."""
    if gtk:
        choice = f"import gi; gi.require_version('Gtk', '{gtk}')"
        (inkscape.folder / "sitecustomize.py").write_text(choice)
    else:
        (inkscape.folder / "gi.py").write_text("raise ImportError")
    (inkscape.folder / "in.svg").write_text(DRAWING)
    shared = subprocess.check_output(["inkscape", "--system-data-directory"], text=True).strip()
    python = shutil.which("python3", path=os.path.dirname(shutil.which("inkscape")))  # noqa: PTH120
    script = extension_folder(inkscape.profile) / "run.py"
    with ThreadPoolExecutor() as keyboard:
        if keys:
            keyboard.submit(_press, keys)
        return subprocess.run(
            [python, script, *options, inkscape.folder / "in.svg"],
            env=os.environ | {"PYTHONPATH": f"{inkscape.folder}:{shared}/extensions"},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )


def test_the_dialog_works_in_gtk_4(inkscape):
    if not any(Path("/usr/lib").glob("*/girepository-1.0/Gtk-4.0.typelib")):
        pytest.skip("needs gir1.2-gtk-4.0")
    keys = "pick-flex <ctrl+d> <ctrl+a> pick-wide <ctrl+d> <alt+1> <Down> <Return>"
    outcome = run_script(inkscape, "--id=other", gtk="4.0", keys=keys)
    inkscape.svg = ElementTree.fromstring(outcome.stdout)
    assert (outcome.stderr, inkscape.style("other")["font-family"]) == ("", "'Broad'")


def test_without_gtk_the_dialog_points_to_the_form_which_works(inkscape):
    dialog = run_script(inkscape)
    assert (dialog.stdout, "Apply Best Match" in dialog.stderr) == ("", True)
    form = run_script(inkscape, "--query=pick-flex")
    assert (form.stderr, ElementTree.fromstring(form.stdout)[-1].text) == ("", DEFAULT_PREVIEW)


def test_the_sample_lands_mid_page_in_a_moved_layer(inkscape):
    drawing = """<svg xmlns="http://www.w3.org/2000/svg" width="200mm" height="200mm"
      xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" viewBox="-500 300 2000 2000"
      xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">
      <sodipodi:namedview inkscape:current-layer="layer"/>
      <g id="layer" inkscape:groupmode="layer" transform="translate(700,-90) scale(3)"/></svg>"""
    inkscape.form("pick-plain", "", drawing=drawing)
    x, y, width, height = inkscape.boxes["layer"]
    assert (x + width / 2, y + height) == pytest.approx((1000, 1020), abs=10)


def test_problems_get_one_line_and_change_nothing(inkscape):
    unknown = run_script(inkscape, "--id=single", "--query=qzxv")
    (extension_folder(inkscape.profile) / "catalog.bin").write_text("cut short")
    damaged = run_script(inkscape, "--id=single", "--query=bold")
    for outcome, cause in [(unknown, "qzxv"), (damaged, "fonttag inkscape install")]:
        [line] = outcome.stderr.splitlines()
        assert (outcome.stdout, cause in line) == ("", True)
