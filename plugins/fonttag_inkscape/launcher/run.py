"""The script that Inkscape starts, in the folder that `fonttag inkscape install` fills."""

from importlib import import_module

import_module("extension.effect").FindFont().run()
