"""Font files in, drawable faces out. The format is decided by content."""
