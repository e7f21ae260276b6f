"""The user's own data, in and out."""
