"""The half of dialog.py that runs in Inkscape's Python: it types, and times the frames."""

import json
import os
import runpy
import time

from extension.dialog.window import Dialog, GLib

QUERIES = json.loads(os.environ["QUERIES"])
PAUSE_MILLISECONDS = 60


def clocks():
    return time.time(), time.process_time()


def run_and_type(dialog, run=Dialog.run):
    keys = (query[:end] for query in QUERIES for end in range(1, len(query) + 1))
    timings = {"open": [], "key": []}
    waiting = [("open", (float(os.environ["STARTED"]), 0))]

    def painted(_frame_clock):
        if waiting:
            what, since = waiting.pop()
            timings[what].append([now - then for now, then in zip(clocks(), since, strict=True)])
            GLib.timeout_add(PAUSE_MILLISECONDS, press)

    def press():
        if text := next(keys, None):
            waiting.append(("key", clocks()))
            dialog.query.set_text(text)
        else:
            print(json.dumps(timings))
            dialog.loop.quit()

    dialog.window.realize()
    dialog.window.get_frame_clock().connect("after-paint", painted)
    return run(dialog)


Dialog.run = run_and_type
runpy.run_module("run")
