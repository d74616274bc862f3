"""One question put to one book: a roll, its odds, or what the book holds."""
