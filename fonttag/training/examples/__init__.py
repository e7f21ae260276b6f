"""Drawn faces and their targets."""
