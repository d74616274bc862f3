"""A saved fight, as its screen shows and plays it."""
