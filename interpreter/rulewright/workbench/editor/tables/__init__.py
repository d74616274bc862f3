"""A table as a grid of cells to fill in: read from a book or a spreadsheet, and written into a house rule."""
