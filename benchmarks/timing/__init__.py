"""The parts of speed.py. Each prints its rows of the one table."""
