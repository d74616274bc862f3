"""Turns a table that a spreadsheet has saved into one for a book."""
