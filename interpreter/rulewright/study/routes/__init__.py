"""Finds the other routes: those that do the same as what a house rule takes hold of, and that it leaves alone."""
