"""A fight: how it can be set up, and how its screen shows and plays it."""
