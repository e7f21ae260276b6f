"""A running `fonttag browse`, and Chromium to use it with."""

import shutil
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from fontmaker import ASCII, make_font, make_variable_font
from systems import WINDOWS

PATIENCE_MS = 60_000  # a busy machine must not fail a test
DOUBLE_A = "feature ss01 { sub uni0061 by uni0041 uni0041; } ss01;"
expect.set_options(timeout=PATIENCE_MS / 3)


class Gallery:
    def __init__(self):
        self.process = self.address = None

    def start(self, port=0, opening=False):
        command = [sys.executable, "-m", "fonttag_cli", "browse", "--port", str(port)]
        command += [] if opening else ["--no-open"]
        self.process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A test run in the background would hand on its deafness to Ctrl-C.
            preexec_fn=None if WINDOWS else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.address = self.process.stdout.readline().strip()
        return self.address

    def stop(self):
        """Presses Ctrl-C. Gives all else that the command has printed."""
        process, self.process = self.process, None
        process.send_signal(signal.SIGTERM if WINDOWS else signal.SIGINT)
        return "".join(process.communicate(timeout=30))


@pytest.fixture
def gallery(home):
    running = Gallery()
    yield running
    if running.process:
        running.process.kill()
        running.process.communicate()


@pytest.fixture(scope="package")
def chromium():
    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(chromium):
    """A test fails on an error in a script, and on anything that the page's policy has refused."""
    permissions = ["clipboard-read", "clipboard-write"]
    with chromium.new_context(
        viewport={"width": 1280, "height": 800}, permissions=permissions
    ) as context:
        context.set_default_timeout(PATIENCE_MS)
        opened, faults = context.new_page(), []
        opened.on("pageerror", lambda error: faults.append(error.message))
        opened.on(
            "console", lambda said: "Security Policy" in said.text and faults.append(said.text)
        )
        yield opened
        assert not faults


@pytest.fixture
def stocked(library, fonts, quick):
    """Four families. Alder and Cedar have the tag `leafy`, and only Cedar can write Hungarian."""
    make_font(fonts / "alder.ttf", "Alder", features=DOUBLE_A)
    make_font(fonts / "alder-bold.ttf", "Alder", "Bold", stem=160, weight_class=700)
    make_font(fonts / "birch.otf", "Birch", stem=20, width=400)
    make_font(fonts / "cedar.woff2", "Cedar", width=800, characters=ASCII + "áéíóöőúüűÁÉÍÓÖŐÚÜŰ")
    make_variable_font(fonts / "damson.ttf", "Damson", width=700)
    library.scan(fonts)
    for family in ("Alder", "Cedar"):
        library.label(family, add="leafy")
    return library


@pytest.fixture
def visit(stocked, gallery, page):
    """Opens a view of the stocked library."""
    return lambda view="": page.goto((gallery.address or gallery.start()) + view)
