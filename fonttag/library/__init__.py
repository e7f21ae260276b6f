"""Join the parts for a caller."""
