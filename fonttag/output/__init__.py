"""Faces as things to look at or paste."""
