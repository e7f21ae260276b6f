"""The table that gives any English word its nearest looks."""
