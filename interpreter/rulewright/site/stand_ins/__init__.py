"""Each module here takes the place of the library of its name, which cannot be copied into a browser."""
