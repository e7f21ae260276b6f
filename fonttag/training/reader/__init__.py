"""The network that reads what a line says, so that `identify` can write the same words."""
