"""Real workers and real commands: limits, kills, and scans side by side."""

import json
import os
import signal
import struct
import subprocess
import sys
import time

import psutil
import pytest

from fontmaker import build_font, make_font, make_variable_font, save
from fonttag import FontError
from fonttag.fonts.opening import LARGEST_FILE, open_typefaces, read_typefaces
from fonttag.scanning import pipeline, worker
from fonttag.specimens.reading import read_file
from systems import WINDOWS, not_on_windows

COMMAND = [sys.executable, "-m", "fonttag_cli"]


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("by_system", sorted({False, worker._SYSTEM_HAS_LIMITS}))
def test_a_crash_a_hang_and_a_glutton_cost_their_own_files(
    library, fonts, tmp_path, monkeypatch, by_system
):
    monkeypatch.setattr(worker, "_SYSTEM_HAS_LIMITS", by_system)
    (tmp_path / "mishaps.py").write_text(
        "import faulthandler\n"
        "from fonttag.specimens.reading import read_file\n"
        "def read(path, *rest):\n"
        "    if path.stem == 'crash': faulthandler._sigsegv()\n"
        "    if path.stem == 'hang': sum(range(10**14))\n"
        "    if path.stem == 'glutton': b'x' * (2 << 30)\n"
        "    if path.stem == 'large': b'x' * (150 << 20)\n"
        "    return read_file(path, *rest)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(pipeline, "read_file", __import__("mishaps").read)

    def reasons(*names):
        report = library.scan([make_font(fonts / f"{name}.ttf", name) for name in names])
        return {each.path.stem: each.reason for each in report.skipped}

    skipped = reasons("crash", "glutton", "large")
    # Only now, since on a slow machine filling the memory takes longer than this.
    monkeypatch.setattr(pipeline, "CPU_SECONDS_A_FILE", 1.5)
    assert skipped | reasons("hang", "sound") == {
        "crash": "it crashes the rasteriser",
        "glutton": "reading it takes more than 600 MB of memory",
        "hang": "drawing it takes more than 1.5 seconds",
    }
    assert [face.family for face in library.faces()] == ["large", "sound"]


def test_a_file_past_the_size_limit_is_refused_unread(fonts):
    os.truncate(path := make_font(fonts / "a.ttf"), LARGEST_FILE + 1)
    with pytest.raises(FontError, match="larger than 1,000 MB"):
        next(read_typefaces(path))


def test_a_web_font_that_unpacks_past_the_limit_is_refused(fonts):
    data = make_font(fonts / "a.woff2").read_bytes()
    with pytest.raises(FontError, match="unpacks to more than"):
        open_typefaces(data[:16] + struct.pack(">L", 2**31) + data[20:])


def test_too_many_faces_are_refused(library, fonts):
    one = save([build_font()], fonts / "a.ttc").read_bytes()
    many = one[:8] + struct.pack(">L", 2001) + struct.pack(">L", 12 + 4 * 2001) * 2001 + one[16:]
    with pytest.raises(FontError, match="more than 2,000 faces"):
        open_typefaces(many)
    with pytest.raises(FontError, match="more than 2 faces"):
        read_file(make_variable_font(fonts / "v.ttf"), library.card.layout, 2)


@pytest.mark.parametrize(
    "how", ["kill", pytest.param("interrupt", marks=not_on_windows("SIGINT to send"))]
)
def test_no_worker_outlives_the_command(cli, fonts, how):
    content = make_font(fonts / "a.ttf").read_bytes()
    for number in range(100):
        (fonts / f"{number}.ttf").write_bytes(content)
    scan = psutil.Popen([*COMMAND, "scan", fonts], stderr=subprocess.PIPE, text=True)
    with scan:
        workers = wait_for(lambda: len(children := scan.children()) > 1 and children)
        # Windows makes a process asleep, and it stays so if its parent dies before waking it.
        wait_for(lambda: not WINDOWS or all(w.memory_info().rss > 15 << 20 for w in workers))
        scan.kill() if how == "kill" else scan.send_signal(signal.SIGINT)
        assert scan.stderr.read() == ""
    wait_for(lambda: all(map(is_gone, workers)))
    assert [len(face["paths"]) for face in cli("export").json] == [101]


def test_an_interrupted_scan_goes_on_where_it_stopped(library, fonts, quick, monkeypatch):
    monkeypatch.setattr("fonttag.scanning.storing._COMMIT_SECONDS", 0)
    for number in range(4):
        make_font(fonts / f"{number}.ttf", f"Font {number}")

    def interrupt(done, _total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        library.scan(fonts, progress=interrupt)
    assert len(library.catalog(update=False)) == 3
    quick.clear()
    assert len(library.suggest("sans", all=True)) == 4
    assert len(quick) == 1


def test_two_scans_a_label_and_a_search_at_once(library, fonts):
    first = make_font(fonts / "a/first.ttf", "First")
    make_font(fonts / "b/second.ttf", "Second", stem=150)
    scans = [
        subprocess.Popen([*COMMAND, "scan", fonts / name], stdout=subprocess.DEVNULL)
        for name in "ab"
    ]
    wait_for(library.faces)
    library.label(first, add="during")
    assert [scan.wait() for scan in scans] == [0, 0]
    assert [face.labels for face in library.faces()] == [{"during": True}, {}]


def test_a_plain_script_scans_without_a_main_guard_and_without_torch(fonts):
    make_font(fonts / "a.ttf")
    (fonts / "numpy.py").write_text("raise SystemExit")  # the working folder is not searched
    (script := fonts.parent / "script.py").write_text(
        "import json, sys, fonttag\n"
        "report = fonttag.Library().scan('.')\n"
        "print(json.dumps([report.added, 'torch' in sys.modules]))\n"
    )
    assert json.loads(subprocess.check_output([sys.executable, script], cwd=fonts)) == [1, False]
