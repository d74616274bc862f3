"""The language server: a thin front end over the linter and the checked book."""
