"""What each program needs to be told to set text in a family."""
