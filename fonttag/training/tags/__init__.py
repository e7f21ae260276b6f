"""The tag model."""
