"""Name the font in a picture. `identifying` is the way in."""
