"""The entry point of `fonttag`. It sets the process up before anything large is imported."""

import gc
import io
import os
import sys

_LONG_COMMANDS = ("train", "evaluate")


def main() -> None:
    arguments = sys.argv[1:]
    if not set(arguments[:1]).intersection(_LONG_COMMANDS):
        # Start-up is most of these commands. Collecting garbage among the imports, and starting a
        # NumPy thread for each core, would add a fifth to it.
        gc.set_threshold(100_000)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Windows would write a file or a pipe in a code page, which lacks most of the world's letters.
    encoding = "utf-8" if sys.platform == "win32" else None
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        from fonttag_cli.application import run

        status = run(arguments)
    except KeyboardInterrupt:
        status = 130
    gc.freeze()
    sys.exit(status)
