"""The dialog, in GTK 3 or else 4. Importing it raises ImportError or ValueError without either."""

import os

import gi

# Samples come from fontconfig, as in Inkscape, also where GTK would use the system's fonts.
os.environ["PANGOCAIRO_BACKEND"] = "fc"
os.environ.setdefault("GSK_RENDERER", "cairo")  # GTK 4 would first start OpenGL, which is slow
try:
    gi.require_versions({"Gtk": "3.0", "Gdk": "3.0"})
except ValueError:
    gi.require_versions({"Gtk": "4.0", "Gdk": "4.0"})
gi.require_versions({"Pango": "1.0", "PangoCairo": "1.0"})
