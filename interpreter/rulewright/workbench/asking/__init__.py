"""One question to one book: its form, its roll and its odds."""
