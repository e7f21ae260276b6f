"""Plain values that describe a face."""
