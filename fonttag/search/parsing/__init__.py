"""From typed words to wishes and facts."""
