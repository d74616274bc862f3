"""The GM's files: listing, saving, renaming, deleting, moving and sharing them. Nothing here runs a book."""
