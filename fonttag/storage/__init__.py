"""The SQLite library, the copy of its labels, and the snapshots that searches run on."""
