"""Find the right font among your own by how it looks."""

__version__ = "0.1.0"
