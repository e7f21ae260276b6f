"""From a query to ranked faces, with NumPy and the standard library alone."""
