"""The rules as a table plays them, written out for its players as HTML and as Markdown."""
