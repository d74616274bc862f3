"""From a file's bytes to a grid of cells, whatever kind of file it is."""
