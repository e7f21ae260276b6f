"""The GTK 3 dialog. Importing it raises ImportError or ValueError where GTK 3 is missing."""

import os

import gi

# Samples come from fontconfig, as in Inkscape, also where GTK would use the system's fonts.
os.environ["PANGOCAIRO_BACKEND"] = "fc"
gi.require_versions({"Gtk": "3.0", "Gdk": "3.0", "Pango": "1.0", "PangoCairo": "1.0"})
