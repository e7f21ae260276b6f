"""What runs inside Inkscape's own Python, beside a copy of fonttag's search code.

That Python has the standard library, NumPy, inkex and perhaps GTK. Nothing else may be imported.
"""

STAR_FILES = "star-*.json"
"""What the dialog leaves in its folder for fonttag to take in: see `shortlist`."""
