"""Follows every way that play can go, in place of throwing dice, and merges the positions that are equal."""
