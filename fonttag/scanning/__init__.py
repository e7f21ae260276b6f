"""From files to tagged faces: find, read, draw, tag and store."""
