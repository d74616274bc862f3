"""The public classes and functions: a thin face over the folders below, which never import it."""
