"""The value that comes nearest to a chance, as data, sentences and tables."""
