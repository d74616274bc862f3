"""Turns a table, as a GM has saved it, into one for a book.

`files/` takes any kind of file to a `Grid` of cells, and knows nothing of tables. `table.py` takes it from there.
"""
