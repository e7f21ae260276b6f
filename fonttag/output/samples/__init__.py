"""Faces drawn in a person's own text, alone or as a sheet."""
