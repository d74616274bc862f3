"""Finds the value of a name at which a chance comes nearest to a target."""
