"""What the page can ask, as plain functions on plain data. It knows no server, process or thread."""
