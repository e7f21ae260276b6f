"""Run a snippet in a real program, and measure the letters that end up on its pages."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

from fontmaker import make_font

_MARKUP = {
    "css": {"b": "<b>{}</b>", "i": "<i>{}</i>"},
    "latex": {"b": r"\textbf{{{}}}", "i": r"\emph{{{}}}"},
    "typst": {"b": "#strong[{}]", "i": "#emph[{}]"},
}
LANGUAGES = {"chromium": "css", "lualatex": "latex", "xelatex": "latex", "typst": "typst"}


def typeset(program, code, pages, folder):
    """Each page is a letter after its marks, as "biH". Gives each one's stem and height."""
    marked = []
    for *marks, letter in pages:
        for mark in marks:
            letter = _MARKUP[LANGUAGES[program]][mark].format(letter)
        marked.append(letter)
    {"chromium": _chromium, "typst": _typst}.get(program, _tex)(program, code, marked, folder)
    with pypdfium2.PdfDocument(folder / "page.pdf") as pdf:
        return [_measure(page.render(10).to_pil().convert("L")) for page in pdf]


def _measure(page):
    """At 1000 pixels an em. A test font's letter is two stems and some bars."""
    ink = (np.asarray(page) < 128).sum(axis=1)
    rows = ink[ink > 0]
    return rows[20:-20].min() / 2, len(rows)


def _chromium(program, code, pages, folder):
    if not shutil.which(program):
        pytest.skip("needs chromium")
    make_font(Path.home() / ".fonts/a.ttf", "Fallback", stem=10)  # it prints nothing without one
    layout = (
        "@page { size: 2in 2in; margin: 0 } div { font-size: 100pt } div+div { break-before: page }"
    )
    body = "".join(f"<div>{page}</div>" for page in pages)
    page = f"<!doctype html><meta charset=utf-8><style>{code}{layout}</style>{body}"
    page += "<script>document.body.offsetWidth</script>"  # so loading waits for the fonts
    (folder / "page.html").write_text(page, "utf-8")
    flags = "--headless --no-sandbox --disable-gpu --disable-background-networking"
    flags += " --user-data-dir=profile --no-pdf-header-footer --print-to-pdf=page.pdf"
    _run([program, *flags.split(), (folder / "page.html").as_uri()], folder)


def _tex(program, code, pages, folder):
    package = "luaotfload.sty" if program == "lualatex" else "fontspec.sty"
    if not shutil.which(program) or subprocess.run(["kpsewhich", package]).returncode:
        pytest.skip(f"needs {program} and {package}")
    layout = r"\usepackage[papersize={2in,2in},margin=0pt]{geometry}\pagestyle{empty}"
    body = r"\fontsize{100bp}{100bp}\selectfont " + r"\newpage ".join(pages)
    source = (
        f"\\documentclass{{article}}\n{code}\n{layout}\\begin{{document}}{body}\\end{{document}}"
    )
    (folder / "page.tex").write_text(source, "utf-8")
    # LuaLaTeX would otherwise index every font of the TeX installation, for each new home.
    fonts = {"OSFONTDIR": str(folder), "TTFONTS": str(folder)}
    _run([program, "-halt-on-error", "page.tex"], folder, env=os.environ | fonts)


def _typst(_program, code, pages, folder):
    """It sees only the folders that the snippet's comment names."""
    typst = pytest.importorskip("typst")
    folders = shlex.split(code.splitlines()[0].partition("compile with")[2])[1::2]
    layout = "#set page(width: 2in, height: 2in, margin: 20pt)\n#set text(100pt, top-edge: 1em)"
    source = "\n".join([code, layout, "#pagebreak()".join(pages)])
    fonts = typst.Fonts(False, False, folders)
    pdf, warnings = typst.compile_with_warnings(source.encode(), font_paths=fonts)
    assert not warnings
    (folder / "page.pdf").write_bytes(pdf)


def _run(command, folder, **more):
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=120, **more)
    assert not done.returncode, done.stdout[-2000:].decode(errors="replace")
