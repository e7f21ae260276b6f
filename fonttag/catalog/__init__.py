"""The read-only columns that searches run on."""
