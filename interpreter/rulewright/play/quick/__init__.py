"""Play with no log and nobody to ask, compiled for speed. It throws the same dice as a logged runner, and ends the same."""
