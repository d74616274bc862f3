"""Checks and lowers a book's conditions and maneuvers."""
