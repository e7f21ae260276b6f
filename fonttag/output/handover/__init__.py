"""A collection as something to give to another person."""
