"""The library out, as JSON or CSV, and the user's labels back in."""
