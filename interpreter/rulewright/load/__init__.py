"""From names and paths to a checked book."""
