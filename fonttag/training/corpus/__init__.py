"""Families and their known tags."""
