"""Fits what was written for one book to another, so that the two can be compared."""
