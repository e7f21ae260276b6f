"""How fast the gallery opens and follows typing, and what scrolling costs, in headless Chromium.

The browser is running already. Times end at the first frame after the page has changed, and the
processor's time is the server's; for scrolling, it and the memory are the page's. That memory
includes what Playwright has the browser record of each request.
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from timing.dialog import QUERIES
from timing.processes import COMMAND, Run
from timing.table import print_row, verdict

OPENINGS = 3
CARDS = 5000
PAUSE_MS = 150  # between keys, as from a quick typist
HELPERS = """
window.painted = async (isDone) => {
  while (!isDone()) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));  // a task after the frame that shows it
  return performance.now();
};
window.fontsAreDrawn = () =>
  document.querySelector(".card") && !document.querySelector(
    ".cards > div, font-specimen:not([data-state])");
addEventListener("keydown", ({ timeStamp }) => (window.pressed = timeStamp), true);
addEventListener("input", ({ target }) => {
  const isAnswered = () => document.querySelector(".library").dataset.answers === target.value;
  window.timing = (async () => [await painted(isAnswered), await painted(fontsAreDrawn)])();
}, true);
"""


def main(folder: Path, faces: int) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        openings = []
        for _ in range(OPENINGS):
            with _gallery(folder, browser) as (_, _, opening):
                openings.append(opening[:3])
        opening = Run(*np.median(openings, axis=0))
        target = verdict("1 s", opening.seconds <= 1)
        print_row(faces, "Gallery: first cards", opening, target=target)
        with _gallery(folder, browser) as (page, server, _):
            _print_keys(faces, list(_keys(page, server)))
            for cards, run, held in _scroll(page):
                print_row(faces, f"Gallery's page after {cards:,} cards", run, held)


def _print_keys(faces: int, keys: list[tuple[float, float, float]]) -> None:
    most = 0.1 if faces <= 10_000 else 0.2
    for name, share in (("median", 50), ("95th percentile", 95)):
        cards, fonts, cpu = np.percentile(keys, share, axis=0)
        for what, seconds in (("cards", cards), ("their fonts", fonts)):
            target = verdict(f"{most * 1000:.0f} ms", seconds <= most)
            print_row(faces, f"Gallery, a key to {what}: {name}", Run(seconds, cpu, 0), "", target)


@contextmanager
def _gallery(folder: Path, browser: Browser) -> Iterator[tuple[Page, psutil.Process, Run]]:
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.add_init_script(HELPERS)
    settings = {"FONTTAG_HOME": str(folder / "library"), "PYTHONDONTWRITEBYTECODE": ""}
    command, started = [*COMMAND, "browse", "--no-open", "--port", "0"], time.monotonic()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with psutil.Popen(command, env=os.environ | settings, text=True, **pipes) as server:
        try:
            page.goto(server.stdout.readline().strip(), wait_until="commit")
            page.evaluate("painted(fontsAreDrawn)")
            seconds = time.monotonic() - started
            yield page, server, Run(seconds, _cpu(server), server.memory_info().rss / 1e6)
        finally:
            server.terminate()
            page.close()


def _keys(page: Page, server: psutil.Process) -> Iterator[tuple[float, float, float]]:
    """Seconds to the cards and to their fonts, and the server's for all that the key asks of it."""
    page.locator(".facet").first.wait_for()
    for query in QUERIES:
        for key in query:
            before = _cpu(server)
            page.keyboard.type(key)
            cards, fonts = page.evaluate("timing.then(all => all.map(each => each - pressed))")
            page.wait_for_timeout(PAUSE_MS)
            yield cards / 1000, fonts / 1000, _cpu(server) - before
        page.get_by_label("Search").clear()
        page.evaluate("timing")


def _scroll(page: Page) -> Iterator[tuple[int, Run, str]]:
    """A window at a time, waiting for every font. A short list is scrolled through again."""
    tools, seen, started = page.context.new_cdp_session(page), 0, time.monotonic()
    step = """async () => {
      const old = new Set(document.querySelectorAll(".card"));
      const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
      scrollTo(0, atEnd ? 0 : scrollY + innerHeight);
      await new Promise(requestAnimationFrame);
      await painted(fontsAreDrawn);
      return [...document.querySelectorAll(".card")].filter((card) => !old.has(card)).length;
    }"""
    for goal in (CARDS // 5, CARDS // 2, CARDS):
        while seen < goal:
            seen += page.evaluate(step)
        tools.send("HeapProfiler.collectGarbage")
        renderers = [p for p in psutil.Process().children(True) if _is_renderer(p)]
        megabytes = max(each.memory_info().rss for each in renderers) / 1e6
        cpu = max(map(_cpu, renderers))
        nodes = tools.send("Memory.getDOMCounters")["nodes"]
        held = f"{page.evaluate('document.fonts.size')} fonts, {nodes:,} nodes"
        yield goal, Run(time.monotonic() - started, cpu, megabytes), held


def _is_renderer(process: psutil.Process) -> bool:
    return process.status() != "zombie" and "--type=renderer" in " ".join(process.cmdline())


def _cpu(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
