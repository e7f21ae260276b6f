"""The script that Inkscape starts, in the folder that `fonttag inkscape install` fills."""

import gc
import json
import os
import sys
from importlib import import_module
from pathlib import Path

if sys.version_info < (3, 10):  # noqa: UP036 - this is Inkscape's Python, not ours
    sys.exit("fonttag needs an Inkscape whose Python is version 3.10 or later.")

folder = Path(__file__).absolute().parent
try:
    sys.path.insert(0, str(folder / json.loads((folder / "origin.json").read_bytes())["code"]))
except (OSError, ValueError, LookupError, TypeError):
    sys.exit("The extension is damaged: run `fonttag inkscape install` again.")

# NumPy starts a thread for each core on import, which only delays the dialog.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(1_000_000)  # or it walks the lists of all fonts again and again
import_module("extension.effect").FindFont().run()
