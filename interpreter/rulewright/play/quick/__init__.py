"""Play with no log and nobody to ask, compiled for speed. It throws the same dice as a logged bout, and ends the same."""
